import { missingLists } from '../diagnosis/detect/lists';
import { hasMachineApi, PAUSED_ANNOTATION } from '../diagnosis/detect/node/problems';
import { missingIn } from '../diagnosis/reader';
import { isLeftCordoned } from '../update/finish';
import { pausePurpose } from '../update/paused-pools';
import type { Context } from './actions/action';
import { missingDataSteps } from './missing-data';
import { pauseAdvice } from './problems/pauses';
import { type ShownStep, shownSteps, type Step, type Steps } from './steps';

/** The cordons and pauses that an admin may have set for the update, and that are still in place. */
export function leftToUndo(context: Context): ShownStep[] {
  const { update, now, ask, t } = context;
  const checks = ask({ kind: 'MachineHealthCheck' }, hasMachineApi(update));
  const unread = [
    ...missingLists(update.topology === 'hosted' ? ['Node'] : ['Node', 'MachineConfigPool'], context),
    ...(hasMachineApi(update) ? missingIn(checks) : []),
  ];
  const steps: Steps = [
    ...update.nodes
      .filter((node) => isLeftCordoned(node, update, now))
      .map(({ name }): Step => ({ action: 'uncordon', node: name })),
    ...update.pools
      .filter(({ paused }) => paused)
      .flatMap((pool) => {
        const pause = { pool, purpose: pausePurpose(pool, update) };
        return pauseAdvice(pause, { ...context, all: [pause], isPreflight: false }).steps;
      }),
    ...checks.items
      .filter(({ metadata }) => metadata.annotations?.[PAUSED_ANNOTATION] !== undefined)
      .map((check): Step => ({ action: 'resume-health-check', check })),
    ...missingDataSteps(unread, t),
  ];
  return shownSteps(steps, context);
}
