import { sentences } from '../shared/text';
import type { Context } from './actions/action';
import { type ShownStep, shownSteps } from './steps';

export interface WindowAdvice {
  title: string;
  detail: string;
  steps: ShownStep[];
}

/** What an admin can still do when the maintenance window is about to close. */
export function windowAdvice(context: Context): WindowAdvice | undefined {
  const { update, t } = context;
  const { kind, stage, pools } = update;
  if (stage === 'none' || stage === 'release' || kind === 'install') return undefined;
  const pausable = pools.filter(
    ({ controlPlane, nodePool, paused, unfinished }) => !controlPlane && !nodePool && !paused && unfinished,
  );
  if (pausable.length === 0 && !update.release.applying) return undefined;
  return {
    title: t('If your maintenance window is closing'),
    detail: sentences(
      kind !== 'config-rollout' &&
        t('An accepted update cannot be canceled, and the control plane has to finish.'),
      pausable.length > 0 &&
        t(
          'You can pause worker MachineConfigPools: nodes in progress finish, and no more start. Until you resume, their nodes keep the old OS and kubelet, get no security fixes or configuration changes, and can block the next minor update.',
        ),
    ),
    steps: shownSteps(
      pausable.map((pool) => ({ action: 'pause-pool', pool })),
      context,
    ),
  };
}
