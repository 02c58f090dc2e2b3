import { changedAt, conditionIf, conditionText } from '../../cluster/conditions';
import { nodeResource, poolResource } from '../../cluster/resource';
import type { PoolStatus } from '../../update/pools';
import { degradedConditions, lookAtPool, resumePool } from '../advice/pools';
import type { Context, Draft } from '../finding';
import type { Check } from './check';

function degraded(pool: PoolStatus, context: Context): Draft[] {
  const { t } = context;
  const reasons = degradedConditions(pool);
  const failed = pool.nodes.filter(({ phase }) => phase === 'failed');
  if (reasons.length === 0 && failed.length === 0) return [];
  return [
    {
      severity: 'warning',
      title: t('Pool {{name}} is degraded', { name: pool.name }),
      detail: t('Any degraded pool keeps an update from completing.'),
      since: changedAt(conditionIf(pool.pool, 'Degraded', 'True')),
      resources: [poolResource(pool), ...failed.map(nodeResource)],
      steps: [lookAtPool(pool, context)],
      evidence: [
        ...reasons.map(conditionText),
        ...failed.slice(0, 3).map(({ name, config }) => `${name}: ${config.reason}`),
      ],
    },
  ];
}

export const degradedPools: Check = {
  id: 'next-pool-degraded',
  about: 'A pool is degraded, or one of its nodes has failed.',
  scope: 'any',
  label: (t) => t('Pool health'),
  gaps: ({ basicGaps }) => basicGaps.pools,
  needsPools: true,
  find: (context) => context.update.pools.flatMap((pool) => degraded(pool, context)),
};

export const pausedPools: Check = {
  id: 'next-pool-paused',
  about:
    'A pool is paused, so the next update leaves its nodes behind, or for the control plane never completes.',
  scope: 'any',
  label: (t) => t('Paused pools'),
  gaps: ({ basicGaps }) => basicGaps.pools,
  needsPools: true,
  find(context) {
    const { update, t } = context;
    return update.pools
      .filter(({ paused, total }) => paused && total > 0)
      .map((pool) => ({
        severity: pool.controlPlane ? 'warning' : 'info',
        title: t('Pool {{name}} is paused', { name: pool.name }),
        detail: pool.controlPlane
          ? t('An update cannot complete while a control plane pool is paused.')
          : t('An update leaves its nodes on their version until you resume it.'),
        resources: [poolResource(pool)],
        steps: [resumePool(pool, context)],
      }));
  },
};
