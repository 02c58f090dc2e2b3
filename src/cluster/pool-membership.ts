import { sum } from '../shared/numbers';
import type { MachineConfigPool, Node } from './objects';
import { selects, termCount } from './selectors';

const REQUIRED_LABEL = 'operator.machineconfiguration.openshift.io/required-for-upgrade';

/** Every cluster has these, unless it is hosted. */
export const STANDARD_POOLS = ['master', 'worker'];

export const isControlPlanePool = ({ metadata }: MachineConfigPool): boolean =>
  metadata.name === 'master' ||
  metadata.name === 'arbiter' ||
  metadata.labels?.[REQUIRED_LABEL] !== undefined;

export const isControlPlaneNode = ({ metadata: { labels } }: Node): boolean =>
  ['master', 'control-plane', 'arbiter'].some(
    (role) => labels?.[`node-role.kubernetes.io/${role}`] !== undefined,
  );

export const isWindowsNode = (node: Node): boolean =>
  node.metadata.labels?.['kubernetes.io/os'] === 'windows';

// Unlike elsewhere in Kubernetes, a pool's empty selector matches nothing.
const matches = ({ spec }: MachineConfigPool, node: Node): boolean =>
  termCount(spec?.nodeSelector) > 0 && selects(spec?.nodeSelector, node.metadata.labels);

const isCustom = ({ metadata: { name } }: MachineConfigPool): boolean => !STANDARD_POOLS.includes(name);

export const customPoolsOf = (node: Node, pools: readonly MachineConfigPool[]): MachineConfigPool[] =>
  isWindowsNode(node) ? [] : pools.filter((pool) => isCustom(pool) && matches(pool, node));

/** The pool that the machine config operator picks: none for Windows, or for a node in two custom pools. */
export function poolOf<Pool extends MachineConfigPool>(node: Node, pools: readonly Pool[]): Pool | undefined {
  if (isWindowsNode(node)) return undefined;
  const matching = pools.filter((pool) => matches(pool, node));
  const custom = matching.filter(isCustom);
  if (custom.length > 1) return undefined;
  return matching.find((pool) => pool.metadata.name === 'master') ?? custom[0] ?? matching[0];
}

/** The API accepts any string, but the controller fails on one that is no percentage, and starts no node. */
export function invalidMaxUnavailable({ spec }: MachineConfigPool): string | undefined {
  const setting = spec?.maxUnavailable;
  return typeof setting === 'string' && !/^[+-]?\d+%$/.test(setting) ? setting : undefined;
}

/** A percentage is rounded down, and 0 counts as 1. */
export function maxUnavailableNodes(pool: MachineConfigPool, nodeCount: number): number {
  const setting = String(pool.spec?.maxUnavailable ?? 1);
  const amount = Number.parseInt(setting, 10) || 0;
  return Math.max(1, setting.endsWith('%') ? Math.floor((amount * nodeCount) / 100) : amount);
}

/** The console reads a list in pages of this size. */
export const CONSOLE_PAGE_SIZE = 250;

/** Whether the pools count nodes that the list lacks, as when it is still arriving. */
export function isNodeListShort(nodes: readonly Node[], pools: readonly MachineConfigPool[]): boolean {
  const expected = sum(pools.map(({ status }) => status?.machineCount ?? 0));
  // A pool's count trails a scale-down by moments, so a small gap tells nothing unless it ends a page.
  const tolerated = nodes.length % CONSOLE_PAGE_SIZE === 0 ? 0 : Math.max(2, expected / 20);
  return expected - nodes.length > tolerated;
}
