import { isPausedBySriov } from '../../cluster/safeguards';
import { pauseGoal, pausePurpose, type PausePurpose } from '../../update/paused-pools';
import type { PoolStatus } from '../../update/pools';
import type { Context, Step } from '../finding';
import { oc } from './commands';
import { listSriovStates, sriovPauseSentence } from './cordons';
import { resumePool } from './pools';

const MAX_POOLS_ADVISED = 4;

type Purpose = PausePurpose | 'sriov' | undefined;

export const purposeOf = (pool: PoolStatus, { update }: Context): Purpose =>
  isPausedBySriov(pool.pool) ? 'sriov' : pausePurpose(pool, update);

export function purposeSentence(pool: PoolStatus, context: Context): string | undefined {
  const { update, t } = context;
  const version = pauseGoal(pool, update);
  switch (purposeOf(pool, context)) {
    case 'sriov':
      return sriovPauseSentence(t);
    case 'before-first-minor':
      return t('This looks like the start of a control-plane-only update to {{version}}.', { version });
    case 'between-minors':
      return t(
        'This looks like the midpoint of a control-plane-only update to {{version}}, in which the workers skip a version and reboot only once.',
        { version },
      );
    case 'after-last-minor':
      return t(
        'This looks like the end of a control-plane-only update. The nodes are as far behind as they may be, so the next minor update must wait for them.',
      );
    case 'canary':
      return t('This looks like a canary update, in which MachineConfigPools are resumed one at a time.');
    case undefined:
      return undefined;
  }
}

export const avoidUpdateDialog = ({ t }: Context): Step => ({
  text: t(
    "The console's update dialog resumes every worker MachineConfigPool by default. To keep them paused, choose a control-plane-only update there, or update with oc",
  ),
  command: oc('adm', 'upgrade'),
});

/** For pools that are paused for one purpose. */
export function pausedPoolSteps(pools: [PoolStatus, ...PoolStatus[]], context: Context): Step[] {
  const { update, t } = context;
  const purpose = purposeOf(pools[0], context);
  if (purpose === 'sriov') return [listSriovStates(t)];
  if (purpose === 'before-first-minor' || purpose === 'between-minors') {
    const version = pauseGoal(pools[0], update);
    const text = t(
      'Keep the workers paused until the control plane is at {{version}}, unless a fault needs their nodes updated.',
      { version },
    );
    return [{ text }, avoidUpdateDialog(context)];
  }
  if (purpose === 'after-last-minor' && update.release.applying)
    return [{ text: t('Resume the workers once the control plane has finished.') }];
  const canary = {
    text: t('Check your workloads on the updated nodes before you resume each MachineConfigPool.'),
  };
  return [...(purpose === 'canary' ? [canary] : []), ...pools.slice(0, MAX_POOLS_ADVISED).map(resumePool)];
}
