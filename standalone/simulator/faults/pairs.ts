import { type Random, seededRandom } from '../random';
import type { ClusterSpec, FaultSpec } from '../spec';
import { ordinarySpec } from '../varied';
import { type Fault, FAULTS } from '.';

/** One update with two faults, and the same update with each alone. */
export interface FaultPair {
  both: ClusterSpec;
  alone: [ClusterSpec, ClusterSpec];
}

/** They share a run level, so they update side by side, and none needs another. */
const SIDE_BY_SIDE = ['image-registry', 'insights', 'marketplace', 'monitoring', 'node-tuning', 'storage'];
const POOLS = ['master', 'worker', 'infra'];

function twoOf(random: Random, places: readonly string[]): [string, string] {
  const first = random.pick('first-place', places);
  const others = places.filter((place) => place !== first);
  return [first, random.pick('second-place', others)];
}

function canInject({ within, clearsAfter }: Fault, place: string): boolean {
  if (clearsAfter) return false;
  if (!POOLS.includes(place)) return within === 'operator';
  return within === 'pool' || (within === 'worker-pool' && place !== 'master');
}

/**
 * Two faults that never clear, in two pools or in two operators of one run level.
 * Each starts at the same minute and has the same culprits as when it is alone.
 */
export function independentFaults(seed: number): FaultPair {
  const random = seededRandom(seed);
  const [here, there] = twoOf(random, random.chance('operators', 0.3) ? SIDE_BY_SIDE : POOLS);
  const faultOn = (place: string, taken?: Fault): Fault =>
    random.pick(
      `fault/${place}`,
      FAULTS.filter((fault) => fault !== taken && canInject(fault, place)),
    );
  const aimed = ({ name }: Fault, on: string): FaultSpec => ({ name, on, at: random.between(on, 0, 1) });
  const first = faultOn(here);
  const second = faultOn(there, first);
  const pools = [
    { name: 'worker', nodes: random.whole('workers', 3, 6) },
    { name: 'infra', nodes: 3 },
  ];
  const cluster = [first, second].reduce<ClusterSpec>((spec, fault) => fault.requires?.(spec) ?? spec, {
    ...ordinarySpec(seed),
    pools,
  });
  const [fault, other] = [aimed(first, here), aimed(second, there)];
  return {
    both: { ...cluster, fault, otherFaults: [other] },
    alone: [
      { ...cluster, fault },
      { ...cluster, fault: other },
    ],
  };
}
