import { isVirtualMachinePod } from '../../cluster/eviction';
import type { ProblemId, Target } from '../../diagnosis/detect';
import { readPodsWithoutWorkload, readVirtualMachines } from '../../diagnosis/detect/drain/forecast';
import type { MainKind } from '../../diagnosis/detect/lists';
import { hasMachineApi } from '../../diagnosis/detect/node/problems';
import { mayBeDisconnected } from '../../diagnosis/detect/target/mirror';
import { objectionTo } from '../../diagnosis/detect/target/target';
import type { Translate } from '../../shared/text';
import { hopsTo } from '../../update/plan';
import type { Context } from '../actions/action';

/** Which updates a finding stands in the way of. */
export type Scope = 'any' | 'minor' | 'target' | 'note';

/** Why a check does not apply to this cluster or target. It returns nothing where the check applies. */
type Exemption = (context: Context & Target) => string | false | undefined;

/** A row of the pre-flight check. It fails when one of its problems would block, and passes only on whole data. */
export interface Check {
  label: (t: Translate) => string;
  /** Left out, it is `any`. */
  scope?: Scope;
  /** Left out, it has the one problem of its own id. */
  problems?: readonly ProblemId[];
  /** The lists that must be whole, beyond what its detectors ask for. */
  lists?: readonly MainKind[];
  whyNotApplicable?: Exemption;
}

export const needsTarget: Exemption = ({ target, t }) => !target && t('No version was chosen.');

export const needsDirectUpdate: Exemption = ({ target, update, t }) =>
  objectionTo(target, update) && t('The cluster cannot update to this version.');

/** In one update, or by the hops of a plan. */
export const needsReachableTarget: Exemption = (context) =>
  hopsTo(context.target, context.update).length === 0 && needsDirectUpdate(context);

export const needsMirror: Exemption = (context) =>
  mayBeDisconnected(context.update)
    ? needsTarget(context)
    : context.t('It applies only to a disconnected cluster.');

export const needsMachineApi: Exemption = ({ update, t }) =>
  !hasMachineApi(update) && t('The cluster does not use the Machine API.');

export const needsPools: Exemption = ({ update, t }) =>
  update.topology === 'hosted' && t('A hosted cluster has no MachineConfigPools.');

export const needsDrains: Exemption = ({ update, t }) =>
  update.topology === 'single-node' && t('A single node is not drained.');

/** The kind is absent from a cluster without virtualization, but also from a dump that left it out. */
export const needsVms: Exemption = (context) => {
  const pods = readPodsWithoutWorkload(context);
  const hasNone = pods.state === 'ready' && !pods.items.some(isVirtualMachinePod);
  return (
    hasNone && readVirtualMachines(context).items.length === 0 && context.t('No virtual machine is running.')
  );
};
