import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../../src/cluster/time';
import { terminalSafe } from '../../src/report/terminal-safe';
import type { ClusterReader } from '../cluster-reader';
import { withDeadline } from '../deadline';
import { LoginError, UserError } from '../user-error';
import type { WaitCommand } from './arguments';
import { type Outcome, type Reading, takeReading } from './wait-reading';

const LEAST_PAUSE = 10_000;
/** A pause is this many times as long as the reading before it, which spares a large cluster's API. */
const PAUSE_FACTOR = 3;
/** Lists are read one after another, so a single reading may mix two moments. */
const CONFIRMATION = MINUTE;
/** After an outage, statuses are out of date until their controllers are back too. */
const RECOVERY = 5 * MINUTE;
/** Tokens are refused for a while when the OAuth servers restart. */
const LOGIN_PATIENCE = 10 * MINUTE;

const EXIT_CODES = { reached: 0, stuck: 1, 'timed-out': 3, paused: 4 };

export interface Clock {
  /** This machine's time in milliseconds. */
  now(): number;
  sleep(milliseconds: number): Promise<void>;
}

const SYSTEM_CLOCK: Clock = { now: () => performance.timeOrigin + performance.now(), sleep };

function lastLine(end: keyof typeof EXIT_CODES, { until }: WaitCommand): string {
  return {
    reached: until === 'done' ? 'Done: nothing is left to update' : 'Done: the control plane is up to date',
    stuck: 'Stuck: update-status report --cluster gives the cause and the next steps',
    paused: 'Paused: the rest waits until its MachineConfigPools are resumed',
    'timed-out': 'Timed out: this does not stop the update',
  }[end];
}

/** Follows the update until it ends one way or another, and returns the exit code. */
export async function wait(
  reader: ClusterReader,
  command: WaitCommand,
  print: (line: string) => void,
  clock = SYSTEM_CLOCK,
): Promise<number> {
  const deadline = clock.now() + command.timeout;
  let clockOffset = 0;
  let lastKey: string | undefined;
  let lastOutage = -Infinity;
  let held: { state?: Outcome | 'refused'; since: number } = { since: 0 };

  function say(line: string, key = line): void {
    const time = new Date(clock.now() + clockOffset).toISOString().replace(/\.\d+/, '');
    if (key !== lastKey) print(`${time} ${terminalSafe(line)}`);
    lastKey = key;
  }

  function hasHeld(state: typeof held.state, milliseconds: number): boolean {
    if (state !== held.state) held = { state, since: clock.now() };
    return state !== undefined && clock.now() - held.since >= milliseconds;
  }

  function onReading({ now, line, key, outcome }: Reading): Outcome | undefined {
    clockOffset = now - clock.now();
    say(line, key);
    const isConfirmed = hasHeld(outcome, CONFIRMATION) && clock.now() - lastOutage >= RECOVERY;
    return isConfirmed || outcome === 'reached' ? outcome : undefined;
  }

  function onFailure(error: unknown): undefined {
    if (!(error instanceof UserError)) throw error;
    const isRefusal = error instanceof LoginError;
    if (hasHeld(isRefusal ? 'refused' : undefined, lastKey === undefined ? 0 : LOGIN_PATIENCE)) throw error;
    lastOutage = clock.now();
    // The causes of one outage vary from try to try.
    say(`Still trying. ${error.message}`, isRefusal ? 'refused' : 'outage');
  }

  let outcome: Outcome | undefined;
  while (!outcome && clock.now() < deadline) {
    const start = clock.now();
    outcome = await withDeadline(deadline - start, undefined, (signal) =>
      // A reading that the timeout cut short says nothing about the cluster.
      takeReading(reader, command.until, signal).then(
        (reading) => (signal.aborted ? undefined : onReading(reading)),
        (error: unknown) => (signal.aborted ? undefined : onFailure(error)),
      ),
    );
    const pause = Math.min(Math.max(LEAST_PAUSE, PAUSE_FACTOR * (clock.now() - start)), MINUTE);
    if (!outcome) await clock.sleep(Math.max(0, Math.min(pause, deadline - clock.now())));
  }
  const end = outcome ?? 'timed-out';
  say(lastLine(end, command));
  return EXIT_CODES[end];
}
