import { isMoving, isUnavailable, type NodeStatus } from '../update/nodes';
import type { PoolStatus } from '../update/pools';
import { ocOn, ocUncordon } from './commands';
import { consolePath } from './console-paths';
import { type Context, nodeResource, type Step } from './finding';
import { nameList, sentences } from './phrases';
import { maxUnavailableCommand } from './pool-advice';

const MAX_STEPS = 3;

/** Nodes that count against `maxUnavailable` though the pool is not working on them. */
export const roomTakers = ({ nodes }: PoolStatus): NodeStatus[] =>
  nodes.filter((node) => isUnavailable(node) && !isMoving(node) && node.phase !== 'failed');

export function roomSentence(pool: PoolStatus, takers: readonly NodeStatus[], { t }: Context): string {
  const names = (test: (node: NodeStatus) => boolean): string =>
    nameList(
      takers.filter(test).map(({ name }) => name),
      t,
    );
  const cordoned = names(({ config }) => config.cordoned);
  const unready = names(({ config }) => !config.cordoned && !config.ready);
  const pressed = names(({ config }) => !config.cordoned && config.ready);
  return sentences(
    t('The pool allows {{count}} nodes to be unavailable (maxUnavailable).', {
      count: pool.maxUnavailable,
      defaultValue_one: 'The pool allows {{count}} node to be unavailable (maxUnavailable).',
    }),
    cordoned && t('Cordoned: {{names}}.', { names: cordoned }),
    unready && t('Not ready: {{names}}.', { names: unready }),
    pressed && t('Short of disk or without a network: {{names}}.', { names: pressed }),
  );
}

export function roomSteps(pool: PoolStatus, takers: readonly NodeStatus[], { t }: Context): Step[] {
  const perNode = takers.slice(0, MAX_STEPS).flatMap((node): Step[] => {
    const { name, config } = node;
    const resource = nodeResource(node);
    const look = { url: consolePath(resource), command: ocOn('describe', resource) };
    if (!config.ready || !config.cordoned)
      return [{ ...look, text: t('Repair or remove {{name}}', { name }) }];
    return [
      { ...look, text: t('Find out why {{name}} was cordoned', { name }) },
      { text: t('If it may take workloads again, uncordon it'), command: ocUncordon(name) },
    ];
  });
  if (pool.controlPlane) return perNode;
  const raise = {
    text: t('Or let the pool take one more node out. That leaves less capacity for workloads.'),
    command: maxUnavailableCommand(pool, takers.length + 1),
    disruptive: true,
  };
  return [...perNode, raise];
}
