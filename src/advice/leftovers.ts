import { missingLists } from '../diagnosis/detect/lists';
import { hasMachineApi, PAUSED_ANNOTATION } from '../diagnosis/detect/node/problems';
import { missingIn } from '../diagnosis/reader';
import { isLeftCordoned } from '../update/finish';
import type { Context } from './actions/action';
import { missingDataSteps } from './missing-data';
import { type ShownStep, shownSteps, type Step } from './steps';

/** What is often set aside for an update, and still is. */
export function leftToUndo(context: Context): ShownStep[] {
  const { update, now, ask, t } = context;
  const checks = ask({ kind: 'MachineHealthCheck' }, hasMachineApi(update));
  const unread = [
    ...missingLists(update.topology === 'hosted' ? ['Node'] : ['Node', 'MachineConfigPool'], context),
    ...(hasMachineApi(update) ? missingIn(checks) : []),
  ];
  const steps: Step[] = [
    ...update.nodes
      .filter((node) => isLeftCordoned(node, update, now))
      .map(({ name }): Step => ({ action: 'uncordon', node: name })),
    ...update.pools.filter(({ paused }) => paused).map((pool): Step => ({ action: 'resume-pool', pool })),
    ...checks.items
      .filter(({ metadata }) => metadata.annotations?.[PAUSED_ANNOTATION] !== undefined)
      .map((check): Step => ({ action: 'resume-health-check', check })),
    ...missingDataSteps(unread, t),
  ];
  return shownSteps(steps, context);
}
