import { sentences } from '../../../cluster/format';
import { poolResource } from '../../../cluster/resource';
import { isPausedBySriov } from '../../../cluster/safeguards';
import { minorsBetween } from '../../../cluster/versions';
import type { Update } from '../../../update/update';
import { resumePool } from '../../advice/pools';
import { defineRule } from '../../finding';
import { listOf } from '../../phrases';

/** The release to which a control-plane-only update has yet to go: the EUS channel's, when that is the next minor. */
function secondHop({ version, release }: Update): string | undefined {
  const target = /^eus-(\d+\.\d+)$/.exec(version.spec?.channel ?? '')?.[1];
  const isMinorUpdate = minorsBetween(release.origin?.version, release.version) === 1;
  return isMinorUpdate && minorsBetween(release.version, target) === 1 ? target : undefined;
}

export const poolPaused = defineRule({
  id: 'pool-paused',
  about:
    'Worker MachineConfigPools with nodes left to update are paused. That is a deliberate practice, so it is only a note.',
  find(context) {
    const { update, t } = context;
    const pools = update.pools.filter(
      (pool) => pool.paused && !pool.controlPlane && pool.unfinished && !isPausedBySriov(pool.pool),
    );
    if (pools.length === 0) return [];
    const count = pools.reduce((sum, { done, total }) => sum + total - done, 0);
    const version = secondHop(update);
    const resume = pools.slice(0, 4).map((pool) => resumePool(pool, context));
    const stayPaused = {
      text: t(
        "Keep them paused, and update to {{version}} next. In the console's update dialog, choose the control plane only: its default resumes every MachineConfigPool.",
        { version },
      ),
    };
    return [
      {
        severity: 'info',
        title: t('MachineConfigPools {{names}} are paused', {
          count: pools.length,
          names: listOf(pools, t),
          defaultValue_one: 'MachineConfigPool {{names}} is paused',
        }),
        detail: sentences(
          t('{{count}} nodes stay as they are until you resume. The control plane does not wait for them.', {
            count,
            defaultValue_one:
              '{{count}} node stays as it is until you resume. The control plane does not wait for it.',
          }),
          version &&
            t('This looks like the first half of a control-plane-only update to {{version}}.', { version }),
        ),
        resources: pools.map(poolResource),
        steps: version ? [stayPaused, ...resume.map((step) => ({ ...step, alternative: true }))] : resume,
      },
    ];
  },
});
