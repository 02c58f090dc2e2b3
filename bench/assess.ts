// Whether the cost of an assessment grows in step with the cluster.
import { assess } from '../src/assessment/assess';
import { NODES } from '../src/cluster/queries';
import { queryKey, type Snapshot, snapshotOf } from '../src/cluster/snapshot';
import { english } from '../standalone/english';
import { gather } from '../standalone/gather';
import { simulate } from '../standalone/simulator/simulate';
import { cpuMs, medianOf, printFigure } from './figure';
import { largeCluster, midRollout } from './large-cluster';

const WARM_UPS = 10;
const RUNS = 31;

/** Nothing is remembered of a new snapshot, nor of new nodes. */
function copyOf(snapshot: Snapshot, newNodes: boolean): Snapshot {
  return snapshotOf(
    Array.from(snapshot, ([key, answer]) =>
      newNodes && key === queryKey(NODES)
        ? { ...answer, items: answer.items.map((node) => ({ ...node })) }
        : answer,
    ),
  );
}

/** Returns a function that gives the CPU time of one assessment, in milliseconds. */
async function failingCluster(nodes: number): Promise<(newNodes: boolean) => number> {
  const simulation = simulate({ ...largeCluster(nodes), failTenth: true });
  const minute = midRollout(simulation);
  const now = simulation.timeAt(minute);
  const snapshot = await gather(simulation.readerAt(minute), now);
  const failed = assess(snapshot, now, english).nodes.filter(({ phase }) => phase === 'failed').length;
  if (failed < nodes / 11) throw new Error(`Only ${failed} of ${nodes} nodes have failed.`);
  return (newNodes) => {
    const fresh = copyOf(snapshot, newNodes);
    const start = cpuMs();
    assess(fresh, now, english);
    return cpuMs() - start;
  };
}

export async function benchAssess(): Promise<void> {
  const [small, large] = [await failingCluster(500), await failingCluster(5000)];
  for (const newNodes of [true, false]) {
    // The runs take turns, so that a busy spell slows both alike.
    const pairs = Array.from(
      { length: WARM_UPS + RUNS },
      () => [small(newNodes), large(newNodes)] as const,
    ).slice(WARM_UPS);
    const [smallMs, largeMs] = [medianOf(pairs.map(([ms]) => ms)), medianOf(pairs.map(([, ms]) => ms))];
    printFigure({
      what: `assess, 5,000 against 500 ${newNodes ? 'new' : 'known'} nodes`,
      value: largeMs / smallMs,
      goal: 12,
      unit: 'x',
      detail: `${largeMs.toFixed(1)} ms against ${smallMs.toFixed(1)} ms`,
    });
  }
}
