import { poolResource } from '../../../cluster/resource';
import { isPausedBySriov } from '../../../cluster/safeguards';
import { isMoving } from '../../../update/nodes';
import type { PoolStatus } from '../../../update/pools';
import { isApplying } from '../../../update/update';
import { poolFaultSeverity, resumePool } from '../../advice/pools';
import { affectedByPools } from '../../affected';
import { defineRule } from '../../finding';

export const controlPlanePaused = defineRule({
  id: 'control-plane-paused',
  about: 'A control plane pool is paused, so the update can never complete.',
  find(context) {
    const { update, t } = context;
    if (!isApplying(update) && update.stage !== 'control-plane-nodes') return [];
    // A node that has begun carries on, so a pause after the last one began stops nothing.
    const hasNodesToStart = ({ nodes, done, total }: PoolStatus): boolean =>
      done + nodes.filter((node) => !node.reached && isMoving(node)).length < total;
    const paused = update.pools.filter(
      (pool) =>
        pool.controlPlane &&
        pool.paused &&
        pool.unfinished &&
        hasNodesToStart(pool) &&
        !isPausedBySriov(pool.pool),
    );
    return paused.map((pool) => ({
      ...poolFaultSeverity('danger', update),
      title: t('Control plane MachineConfigPool {{name}} is paused', { name: pool.name }),
      detail: t(
        'The update cannot complete until its nodes are updated, and it starts none while it is paused.',
      ),
      resources: [poolResource(pool)],
      steps: [resumePool(pool)],
      affects: affectedByPools([pool.name], true),
    }));
  },
});
