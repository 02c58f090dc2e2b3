import { isPausedBySriov } from '../cluster/safeguards';
import { hasMachineApi, PAUSED_ANNOTATION } from '../diagnosis/detect/node/problems';
import { isLeftCordoned } from '../update/finish';
import type { Context } from './actions/action';
import { type ShownStep, shownSteps, type Step } from './steps';

/** What is often set aside for an update, and still is. Another controller's pause or cordon is its own to lift. */
export function leftToUndo(context: Context): ShownStep[] {
  const { update, now, ask, t } = context;
  const checks = ask({ kind: 'MachineHealthCheck' }, hasMachineApi(update));
  const text = t('The MachineHealthChecks could not be read. Resume any that you paused for the update.');
  const steps: Step[] = [
    ...update.nodes
      .filter((node) => isLeftCordoned(node, update, now))
      .map(({ name }): Step => ({ action: 'uncordon', node: name })),
    ...update.pools
      .filter(({ paused, pool }) => paused && !isPausedBySriov(pool))
      .map((pool): Step => ({ action: 'resume-pool', pool })),
    ...checks.items
      .filter(({ metadata }) => metadata.annotations?.[PAUSED_ANNOTATION] !== undefined)
      .map((check): Step => ({ action: 'resume-health-check', check })),
    ...(['ready', 'not-asked', 'loading'].includes(checks.state) ? [] : [{ text }]),
  ];
  return shownSteps(steps, context);
}
