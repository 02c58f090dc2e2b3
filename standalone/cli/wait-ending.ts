// How `wait` would end, judging by one reading alone.
import type { Diagnosis } from '../../src/assessment/diagnose';
import { isControlPlaneStuck } from '../../src/assessment/stages';
import { outcomeOf } from '../../src/assessment/summary';
import { releaseName } from '../../src/assessment/wording';
import type { Milestone } from '../../src/update/finish';
import type { Update } from '../../src/update/update';
import type { Standing, Target } from './wait-target';

export const EXIT_CODES = { done: 0, stuck: 1, 'timed-out': 3, paused: 4, withdrawn: 5, unwell: 6 };

export interface Ending {
  type: keyof typeof EXIT_CODES;
  line: string;
  /** The state may still clear up, so this ending is used only when the time is up. */
  mayPass?: boolean;
}

const SEE_REPORT = 'update-status report --cluster gives the cause and the next steps';

export const targetName = ({ version, image }: Target): string => version ?? releaseName(image);

function reachedLine({ topology }: Update, until: Milestone): string {
  if (until === 'control-plane') return 'Done: the control plane is up to date';
  return topology === 'hosted'
    ? 'Done: the control plane is up to date, and no NodePool is rolling out. NodePools are updated on the management cluster'
    : 'Done: nothing is left to update';
}

function goneLine(target: Target, { request, release }: Update): string {
  const current = request
    ? `It now asks for ${releaseName(request.label)}`
    : `Its release is ${release.version}`;
  return `Withdrawn or replaced: ClusterVersion no longer asks for the update to ${targetName(target)}. ${current}`;
}

function atGoal(diagnosis: Diagnosis, until: Milestone): Ending | undefined {
  const { update } = diagnosis;
  const isHosted = update.topology === 'hosted';
  const { state, reason } = outcomeOf(diagnosis, until) ?? {};
  switch (state) {
    case 'finished':
      return { type: 'done', line: reachedLine(update, until) };
    case 'settling':
    case 'unwell': {
      const where = isHosted ? '. Nodes come from NodePools, on the management cluster' : '';
      return {
        type: 'unwell',
        line: `${reason}${where}. ${SEE_REPORT}`,
        mayPass: state === 'settling',
      };
    }
    case 'nodes-behind':
      return isHosted
        ? { type: 'paused', line: `Paused: ${reason}. Update them on the management cluster` }
        : { type: 'stuck', line: `Stuck: ${reason}. ${SEE_REPORT}` };
    case 'unverified':
      return { type: 'timed-out', line: `Timed out: ${reason}`, mayPass: true };
    case undefined:
      return undefined;
  }
}

function onTheWay(diagnosis: Diagnosis, until: Milestone): Ending | undefined {
  const { verdict, update } = diagnosis;
  if (until === 'control-plane' ? isControlPlaneStuck(diagnosis) : verdict === 'stuck')
    return { type: 'stuck', line: `Stuck: ${SEE_REPORT}` };
  if (verdict !== 'paused' || until !== 'done' || update.request) return undefined;
  // A pipeline treats "paused" as a successful control plane update, so check first that the control plane is healthy.
  const controlPlane = atGoal(diagnosis, 'control-plane');
  return controlPlane?.type === 'unwell' || controlPlane?.type === 'timed-out'
    ? controlPlane
    : { type: 'paused', line: 'Paused: the rest waits until its MachineConfigPools are resumed' };
}

export function endingOf(
  diagnosis: Diagnosis,
  until: Milestone,
  awaited: { target: Target; standing: Standing } | undefined,
): Ending | undefined {
  if (awaited?.standing === 'gone')
    return { type: 'withdrawn', line: goneLine(awaited.target, diagnosis.update) };
  if (awaited?.standing === 'not-requested')
    return {
      type: 'timed-out',
      line: `Timed out: ${targetName(awaited.target)} was not requested`,
      mayPass: true,
    };
  return atGoal(diagnosis, until) ?? onTheWay(diagnosis, until);
}
