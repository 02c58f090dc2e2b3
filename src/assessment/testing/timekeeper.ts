// Holds the times that are shown against the simulator's own.
import { expect } from 'vitest';
import { seededRandom } from '../../../standalone/simulator/random';
import type { Simulation } from '../../../standalone/simulator/simulate';
import { covers } from '../../../standalone/simulator/spans';
import { queryKey, type Snapshot } from '../../cluster/snapshot';
import { basicQueries } from '../../diagnosis/detect/lists';
import { MINUTE } from '../../shared/time';
import { lastMoveOf } from '../../update/last-move';
import { type LastUpdate, lastUpdateRecord } from '../../update/last-update';
import { updateOf } from '../../update/read-update';
import { type Seen, seenOf, withSeen } from '../../update/seen';
import type { Update } from '../../update/update';
import { lookAt } from '../assess';

const PHASES = { waiting: 0, paused: 0, draining: 1, applying: 2, rebooting: 3, finishing: 4, done: 5 };

/** All that may only rise while one update runs. */
function rising(read: Update, seen: Seen | undefined, now: number): [string, number | undefined][] {
  const update = withSeen(read, seen);
  return [
    ['elapsed', update.startedAt && -update.startedAt],
    ['last progress', lastMoveOf(read, now, seen?.running?.lastMove)?.at],
    ...update.nodes.map(({ name, phase }): [string, number] => [`phase of ${name}`, PHASES[phase]]),
    ...update.pools.flatMap(({ name, done, total }): [string, number][] => [
      [`done of ${name}`, done],
      [`total of ${name}`, total],
      // Nodes join during an installation.
      [`total of ${name}, negated`, update.kind === 'install' ? 0 : -total],
    ]),
  ];
}

/** The times that are more than a tenth off. A time of day is judged by the duration that is shown with it. */
function wrongTimes(record: LastUpdate, { truth, timeAt }: Simulation): string[] {
  const minuteOf = (time: number | undefined) => time && (time - timeAt(0)) / MINUTE;
  const wrong: string[] = [];
  function compare(what: string, shown: number | undefined, real: number) {
    if (shown !== undefined && !(Math.abs(shown - real) <= real / 10))
      wrong.push(`${what}: ${shown}, not ${real}`);
  }
  function comparePeriod(what: string, { startedAt, endedAt }: Partial<Record<string, number>>, from, until) {
    if (startedAt && endedAt) compare(what, (endedAt - startedAt) / MINUTE, until - from);
    const start = minuteOf(record.startedAt)!;
    compare(`end of ${what}`, endedAt && minuteOf(endedAt)! - start, until - start);
  }
  const parts = { ClusterOperator: record.operators, Node: record.nodes };
  // An idle cluster's last update is from before the simulation.
  const isSimulated = record.startedAt >= timeAt(0);
  for (const [kind, { slowest, untimed }] of Object.entries(parts)) {
    const real = [...truth.work].filter(([key, { until }]) => key.startsWith(`${kind}/`) && until < Infinity);
    const floor = slowest[4]?.minutes ?? 2;
    for (const [key, { from, until }] of real) {
      const name = key.slice(kind.length + 1);
      const shown = slowest.find((one) => one.name === name)?.minutes;
      compare(key, shown, until - from);
      const isLeftOut = shown === undefined && !untimed.includes(name) && until - from > 1.2 * floor;
      if (isLeftOut && isSimulated && name !== 'machine-config') wrong.push(`${key} is left out`);
    }
  }
  for (const { pool, state: _, ...period } of record.timeline) {
    const real = truth.work.get(`Pool/${pool}`);
    if (real && real.until < Infinity) comparePeriod(pool!, period, real.from, real.until);
  }
  for (const { pool, startedAt, endedAt } of record.pauses) {
    const [{ from, until }] = truth.pauses.get(pool)!;
    const targeted = truth.work.get(`Pool/${pool}`)!.from;
    comparePeriod(`pause of ${pool}`, { startedAt, endedAt }, Math.max(from, targeted), until);
  }
  const ends = [...truth.work.values()].map(({ until }) => until).filter((until) => until < Infinity);
  comparePeriod('the update', { endedAt: record.finishedAt }, 0, Math.max(...ends));
  return wrong;
}

/** The times rest on these alone, and the evidence costs far more to simulate. */
function listsAt(simulation: Simulation, minute: number): Snapshot {
  const answers = new Map();
  for (let size = -1; size < answers.size;) {
    size = answers.size;
    for (const query of basicQueries(new Map(answers)).filter((one) => !answers.has(queryKey(one))))
      answers.set(queryKey(query), { query, ...simulation.answerAt(query, minute) });
  }
  return answers;
}

/** Follows a simulation as the tab does, and as one that is closed for a part of it that the seed picks. */
export function timekeeper(simulation: Simulation, seed: number) {
  const closedAt = seededRandom(seed).between('closed', -0.3, 0.8) * simulation.milestones.finished!;
  const closed = { from: closedAt, until: closedAt + 0.4 * simulation.milestones.finished! };
  const best = new Map<string, number>();
  let seen: Seen | undefined;
  let partlySeen: Seen | undefined;
  let last: { update: Update; now: number };
  return {
    look(minute: number, snapshot = listsAt(simulation, minute)) {
      const [update, now] = [updateOf(snapshot), simulation.timeAt(minute)];
      last = { update, now };
      seen = lookAt(seen, snapshot, now);
      if (!covers(closed, minute)) partlySeen = lookAt(partlySeen, snapshot, now);
      if (update.stage === 'none' || update.stage === 'release') return;
      const fallen = rising(update, seen, now).filter(([what, value]) => {
        const before = best.get(`${update.to} ${what}`) ?? -Infinity;
        if (value !== undefined) best.set(`${update.to} ${what}`, value);
        return value! < before;
      });
      expect(fallen, `at minute ${minute}`).toEqual([]);
    },
    /** With each memory, and with none. */
    checkRecords() {
      const records = [seen, partlySeen, undefined].flatMap(
        (one) => lastUpdateRecord(last.update, seenOf(one, last.update, last.now)) ?? [],
      );
      // After an installation or a change of config, the record is of an earlier update.
      const own = records.filter(
        ({ startedAt }) => startedAt >= simulation.timeAt(0) || last.update.topology === 'hosted',
      );
      expect(own.map((record) => wrongTimes(record, simulation))).toEqual(own.map(() => []));
      return own;
    },
  };
}
