import { changedAt, conditionIf, conditionText } from '../../cluster/conditions';
import { nodeResource, poolResource } from '../../cluster/resource';
import { sentences } from '../../shared/format';
import { groupBy } from '../../shared/ordering';
import type { PoolStatus } from '../../update/pools';
import { avoidUpdateDialog, pausedPoolSteps, purposeOf, purposeSentence } from '../advice/paused-pools';
import { degradedConditions, lookAtPool, renderAdvice, resumePool } from '../advice/pools';
import type { Context, Draft } from '../finding';
import { listOf } from '../phrases';
import { type Check, needsPools } from './check';

function degraded(pool: PoolStatus, context: Context): Draft[] {
  const { t } = context;
  const reasons = degradedConditions(pool);
  const failed = pool.nodes.filter(({ phase }) => phase === 'failed');
  if (reasons.length === 0 && failed.length === 0) return [];
  return [
    {
      severity: 'warning',
      cannotBeAccepted: pool.controlPlane,
      title: t('MachineConfigPool {{name}} is degraded', { name: pool.name }),
      detail: t('An update cannot finish while a MachineConfigPool is degraded.'),
      since: changedAt(conditionIf(pool.pool, 'Degraded', 'True')),
      resources: [poolResource(pool), ...failed.map(nodeResource)],
      steps: [lookAtPool(pool, context), ...(renderAdvice(pool, context)?.steps ?? [])],
      evidence: [
        ...reasons.map(conditionText),
        ...failed.slice(0, 3).map(({ name, config }) => `${name}: ${config.reason}`),
      ],
    },
  ];
}

export const degradedPools: Check = {
  id: 'next-pool-degraded',
  about: 'A MachineConfigPool is degraded, or one of its nodes has failed.',
  scope: 'any',
  label: (t) => t('MachineConfigPool health'),
  gaps: ({ basicGaps }) => [...basicGaps.nodes, ...basicGaps.pools],
  whyNotApplicable: needsPools,
  find: (context) => context.update.pools.flatMap((pool) => degraded(pool, context)),
};

export const pausedPools: Check = {
  id: 'next-pool-paused',
  about:
    'A MachineConfigPool is paused, so the next update leaves its nodes behind, or for the control plane never completes.',
  scope: 'any',
  label: (t) => t('Paused MachineConfigPools'),
  gaps: ({ basicGaps }) => basicGaps.pools,
  whyNotApplicable: needsPools,
  find(context) {
    const { update, t } = context;
    const paused = update.pools.filter((pool) => pool.paused && pool.total > 0);
    const groups = groupBy(paused, (pool) =>
      pool.controlPlane ? 'control-plane' : purposeOf(pool, context),
    );
    return [...groups].map(([purpose, pools]): Draft => {
      const resources = pools.map(poolResource);
      if (purpose === 'control-plane')
        return {
          severity: 'warning',
          cannotBeAccepted: true,
          title: t('Control plane MachineConfigPool {{name}} is paused', { name: pools[0].name }),
          detail: t('An update cannot finish until it is resumed.'),
          resources,
          steps: pools.map(resumePool),
        };
      const isUnexplained = purpose === undefined || purpose === 'canary';
      return {
        severity: 'info',
        title: t('The next update leaves out paused MachineConfigPools {{names}}', {
          count: pools.length,
          names: listOf(pools, t),
          defaultValue_one: 'The next update leaves out paused MachineConfigPool {{names}}',
        }),
        detail: sentences(
          purposeSentence(pools[0], context),
          purpose !== 'sriov' && t('Paused nodes keep their version until you resume them.'),
        ),
        resources,
        steps: [
          ...pausedPoolSteps(pools, context),
          ...(isUnexplained ? [{ ...avoidUpdateDialog(context), alternative: true }] : []),
        ],
      };
    });
  },
};
