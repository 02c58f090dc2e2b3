import type { MachineConfigPool, Node } from './objects';

const CONSOLE_PAGE_SIZE = 250;

/** Whether the pools count nodes that the list lacks, as when it is still arriving. */
export function isNodeListShort(nodes: readonly Node[], pools: readonly MachineConfigPool[]): boolean {
  const expected = pools.reduce((sum, pool) => sum + (pool.status?.machineCount ?? 0), 0);
  // A pool's count trails a scale-down by moments, so a small gap tells nothing unless it ends a page.
  const tolerated = nodes.length % CONSOLE_PAGE_SIZE === 0 ? 0 : Math.max(2, expected / 20);
  return expected - nodes.length > tolerated;
}
