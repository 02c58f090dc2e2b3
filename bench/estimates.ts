// How good the percent and the time left are: against a real history, and against simulated updates.
import { existsSync, readFileSync } from 'node:fs';
import { diagnose, type Diagnosis } from '../src/assessment/diagnose';
import type { ClusterVersion, HistoryEntry } from '../src/cluster/objects';
import { CLUSTER_VERSION } from '../src/cluster/queries';
import { median } from '../src/shared/numbers';
import { isoTime, MINUTE } from '../src/shared/time';
import type { ClusterReader } from '../standalone/cluster-reader';
import { english } from '../standalone/english';
import { gather } from '../standalone/gather';
import { simulate } from '../standalone/simulator/simulate';
import { healthySpec } from '../standalone/simulator/varied';

const DURATIONS = process.env.UPDATE_DURATIONS ?? '../shared/captures/update-durations.csv';
const OC_FACTOR = 1.2;
const SIMULATED_UPDATES = 200;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const share = (hits: boolean[]): string => `${Math.round(100 * mean(hits.map(Number)))}%`;
const middle = (values: number[]): number => median(values) ?? Number.NaN;

async function diagnoseNow(reader: ClusterReader): Promise<Diagnosis> {
  const now = await reader.now();
  return diagnose(await gather(reader, now), now, english);
}

function readDurations(): { entry: HistoryEntry; from: string; minutes: number }[] {
  const [, ...lines] = readFileSync(DURATIONS, 'utf8').trim().split(/\r?\n/);
  return lines.map((line) => {
    const [from = '', version, startedTime = '', minutes] = line.split(',');
    const completionTime = isoTime(Date.parse(startedTime) + Number(minutes) * MINUTE);
    return {
      from,
      minutes: Number(minutes),
      entry: { state: 'Completed', version, image: version, startedTime, completionTime },
    };
  });
}

/** A compact cluster in the first moment of an update, with that history behind it. */
function startingAfter(earlier: HistoryEntry[]): ClusterReader {
  const simulation = simulate({ seed: 1, topology: 'compact', pools: [] });
  const reader = simulation.readerAt((simulation.milestones.accepted ?? 0) + 0.01);
  return {
    ...reader,
    async list(query) {
      const source = await reader.list(query);
      if (query.kind !== CLUSTER_VERSION.kind) return source;
      const items = source.items.map((version: ClusterVersion) => ({
        ...version,
        status: { ...version.status, history: [...(version.status?.history?.slice(0, 1) ?? []), ...earlier] },
      }));
      return { ...source, items };
    },
  };
}

async function backtest(): Promise<void> {
  const rows = readDurations();
  const install: HistoryEntry = { state: 'Completed', version: rows[0]?.from };
  const results = [];
  for (const [index, { minutes }] of rows.entries()) {
    const previous = rows[index - 1];
    if (!previous) continue;
    const { estimate } = await diagnoseNow(
      startingAfter([
        ...rows
          .slice(0, index)
          .map(({ entry }) => entry)
          .reverse(),
        install,
      ]),
    );
    if (!estimate) throw new Error(`No estimate for row ${index + 1}`);
    results.push({ minutes, ...estimate, oc: previous.minutes * OC_FACTOR });
  }
  const ours = middle(results.map(({ likelyMinutes, minutes }) => Math.abs(likelyMinutes - minutes)));
  const theirs = middle(results.map(({ oc, minutes }) => Math.abs(oc - minutes)));
  console.log(`Real history, ${results.length} updates, each predicted from the earlier ones`);
  console.log(
    `  Median error: ${ours.toFixed(1)} minutes, against ${theirs.toFixed(1)} for oc: ${(ours / theirs).toFixed(2)} of it (goal: at most 0.8)`,
  );
  console.log(
    `  The range holds the truth: ${share(results.map((one) => one.minMinutes <= one.minutes && one.minutes <= one.maxMinutes))} (goal: 50%)`,
  );
  console.log(
    `  Widest range: ${Math.max(...results.map((one) => one.maxMinutes / one.minMinutes)).toFixed(2)} times (goal: at most 2.5)`,
  );
}

async function simulated(): Promise<void> {
  const specs = Array.from({ length: SIMULATED_UPDATES }, (_, index) => healthySpec(index + 1)).filter(
    ({ kind }) => kind === 'update',
  );
  const samples: { at: number; error: number; holds: boolean; points: number }[] = [];
  for (const spec of specs) {
    const simulation = simulate(spec);
    const [start, end] = [simulation.milestones.accepted ?? 0, simulation.milestones.finished ?? 0];
    for (let at = 5; at < 100; at += 5) {
      const minute = start + ((end - start) * at) / 100;
      const { estimate, percent } = await diagnoseNow(simulation.readerAt(minute));
      if (!estimate || percent === undefined) throw new Error(`No estimate for seed ${spec.seed} at ${at}%`);
      const left = end - minute;
      samples.push({
        at,
        error: Math.abs(estimate.likelyMinutes - left),
        holds: estimate.minMinutes <= left && left <= estimate.maxMinutes,
        points: Math.abs(percent - at),
      });
    }
  }
  console.log(`Simulated, ${specs.length} healthy updates, workers included`);
  console.log(
    `  Percent against the share of time used: ${mean(samples.map(({ points }) => points)).toFixed(1)} points off on average (goal: at most 8)`,
  );
  for (const at of [25, 50, 75]) {
    const here = samples.filter((sample) => sample.at === at);
    console.log(
      `  At ${at}%: median error ${middle(here.map(({ error }) => error)).toFixed(1)} minutes; the range holds ${share(here.map(({ holds }) => holds))}`,
    );
  }
}

export async function benchEstimates(): Promise<void> {
  if (existsSync(DURATIONS)) await backtest();
  else
    console.log(
      `No backtest: it needs ${DURATIONS}, or UPDATE_DURATIONS naming a CSV of from,to,started,minutes.`,
    );
  await simulated();
}
