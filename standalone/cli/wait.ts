import { setTimeout as sleep } from 'node:timers/promises';
import type { Baseline } from '../../src/assessment/baseline';
import { MINUTE } from '../../src/shared/time';
import type { ClusterReader } from '../cluster-reader';
import { withDeadline } from '../deadline';
import { LoginError, UserError } from '../user-error';
import type { WaitCommand } from './arguments';
import { BaselineError } from './baseline';
import { type Ending, endingOf, EXIT_CODES, targetName } from './wait-ending';
import { eventJson, eventText, type WaitEvent } from './wait-events';
import { type Poll, pollOnce } from './wait-poll';
import { firstTarget, remembered, standingOf, type Target } from './wait-target';

const LEAST_PAUSE = 10_000;
/** A pause is this many times as long as the reading before it, which spares a large cluster's API. */
const PAUSE_FACTOR = 3;
/** Lists are read one after another, and an API server may be behind, so no single reading is trusted. */
const CONFIRMATION = { good: 2 * LEAST_PAUSE, other: MINUTE };
/** After an outage, statuses are out of date until their controllers are back too. */
const RECOVERY = 5 * MINUTE;
/** Tokens are refused for a while when the OAuth servers restart. */
const LOGIN_PATIENCE = 10 * MINUTE;
/** How long the last reading may run past the timeout. */
const OVERTIME = 30_000;

const TIMED_OUT: Ending = { type: 'timed-out', line: 'Timed out: this does not stop the update' };

const UNCONFIRMED: Ending = {
  type: 'timed-out',
  line: 'Timed out before a second reading could confirm the last',
};

export interface Clock {
  /** This machine's time in milliseconds. */
  now(): number;
  sleep(milliseconds: number): Promise<void>;
}

const SYSTEM_CLOCK: Clock = { now: () => performance.timeOrigin + performance.now(), sleep };

/** A person can clear these, so `--keep-going` waits on. */
const CLEARABLE: Ending['type'][] = ['stuck', 'paused', 'unwell'];

/** What the latest readings agree on. */
interface Streak {
  state: Ending['type'] | 'refused' | 'progressing' | undefined;
  ending?: Ending | undefined;
  since: number;
  readings: number;
}

/** Follows the update until it ends one way or another, and returns the exit code. */
export async function wait(
  reader: ClusterReader,
  options: Omit<WaitCommand, 'baseline'> & { baseline?: Baseline | undefined },
  print: (line: string) => void,
  clock = SYSTEM_CLOCK,
): Promise<number> {
  const { until, timeout, target: version, json, keepGoing } = options;
  const deadline = clock.now() + timeout;
  let target: Target | undefined = version ? { version, wasSeen: false } : undefined;
  let clockOffset = 0;
  let lastKey: string | undefined;
  let lastPoll: Poll | undefined;
  let isOutdated = true;
  let lastOutage = -Infinity;
  let streak: Streak = { state: undefined, since: 0, readings: 0 };
  /** What has been reported since the update last moved. */
  const reported = new Set<string>();

  function say(event: WaitEvent['event'], message: string, exitStatus?: number): void {
    const time = clock.now() + clockOffset;
    print((json ? eventJson : eventText)({ event, message, time, poll: lastPoll, isOutdated, exitStatus }));
  }

  function sayIfNew(event: WaitEvent['event'], message: string, key: string): void {
    if (key !== lastKey) say(event, message);
    lastKey = key;
  }

  /** Returns for how long the state has held. */
  function extend(state: Streak['state'], ending?: Ending): number {
    const { since, readings } = state === streak.state ? streak : { since: clock.now(), readings: 0 };
    streak = { state, ending, since, readings: readings + 1 };
    return clock.now() - since;
  }

  function onPoll(poll: Poll): Ending | undefined {
    const { diagnosis, line, key, cause } = poll;
    const { update, now, verdict } = diagnosis;
    const isSteady = cause === lastPoll?.cause && !poll.assessment.hasFailedRead;
    [lastPoll, isOutdated] = [poll, false];
    clockOffset = now - clock.now();
    target ??= firstTarget(update);
    const awaited = target && { target, standing: standingOf(target, update) };
    if (awaited) target = remembered(awaited.target, awaited.standing, update);
    if (awaited?.standing === 'not-requested')
      sayIfNew('change', `Waiting for ${targetName(awaited.target)} to be requested. ${line}`, `${key}?`);
    else sayIfNew('change', line, key);

    const ending = endingOf(diagnosis, until, awaited);
    const state = ending?.type ?? (verdict === 'progressing' ? verdict : undefined);
    const held = extend(state, ending);
    const isGood = state === 'done' || state === 'progressing';
    const isConfirmed = isGood
      ? held >= CONFIRMATION.good
      : held >= CONFIRMATION.other && clock.now() - lastOutage >= RECOVERY;
    if (!isConfirmed || ending?.mayPass) return undefined;
    if (isGood && reported.size > 0 && (isSteady || ending)) {
      reported.clear();
      say('recovered', `Recovered: ${poll.assessment.headline}`);
    }
    if (!ending || !keepGoing || !CLEARABLE.includes(ending.type)) return ending;
    const trouble = ending.line + cause;
    if (reported.has(trouble) || (reported.size > 0 && !isSteady)) return undefined;
    reported.add(trouble);
    say(ending.type, ending.line);
    return undefined;
  }

  function onFailure(error: unknown): undefined {
    if (!(error instanceof UserError) || error instanceof BaselineError) throw error;
    const isRefusal = error instanceof LoginError;
    const held = extend(isRefusal ? 'refused' : undefined);
    if (isRefusal && (lastKey === undefined || held >= LOGIN_PATIENCE)) throw error;
    [lastOutage, isOutdated] = [clock.now(), true];
    // The causes of one outage vary from try to try.
    sayIfNew('outage', `Still trying. ${error.message}`, isRefusal ? 'refused' : 'outage');
  }

  /** "Stuck" and "paused" must last a full minute to be reported, so until then they count as timed out. */
  function endingAtTimeout(): Ending {
    const { ending, readings } = streak;
    if (!ending) return TIMED_OUT;
    if (ending.type === 'stuck' || ending.type === 'paused')
      return [...reported].some((trouble) => trouble.startsWith(ending.line)) ? ending : TIMED_OUT;
    return readings > 1 || ending.type === 'timed-out' ? ending : UNCONFIRMED;
  }

  let ending: Ending | undefined;
  while (!ending) {
    const start = clock.now();
    ending = await withDeadline(Math.max(0, deadline - start) + OVERTIME, undefined, (signal) =>
      // A reading that the timeout cut short says nothing about the cluster.
      pollOnce(reader, { ...options, isFirst: !lastPoll }, signal).then(
        (poll) => (signal.aborted ? undefined : onPoll(poll)),
        (error: unknown) => (signal.aborted ? undefined : onFailure(error)),
      ),
    );
    if (start >= deadline || clock.now() >= deadline + OVERTIME) ending ??= endingAtTimeout();
    const pause = Math.min(Math.max(LEAST_PAUSE, PAUSE_FACTOR * (clock.now() - start)), MINUTE);
    if (!ending) await clock.sleep(Math.max(0, Math.min(pause, deadline - clock.now())));
  }
  say(ending.type, ending.line, EXIT_CODES[ending.type]);
  return EXIT_CODES[ending.type];
}
