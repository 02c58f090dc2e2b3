import type { Deployment, Pod, Release } from '../cluster/objects';
import { sortedByName } from '../cluster/ordering';
import { podsIn, VERSION_OPERATOR, VERSION_OPERATOR_NAMESPACE } from '../cluster/queries';
import { isPodOf } from '../update/operator-times';
import { isApplying } from '../update/update';
import { type FaultyPod, readFaultyPods } from './pod-faults';
import { type Gap, gapsIn, type Reader } from './reader';

/** The cluster-version operator, and the pods with which it downloads a release. */
export interface VersionOperatorEvidence {
  deployment: Deployment | undefined;
  pods: Pod[];
  fault: FaultyPod | undefined;
  releasePods: Pod[];
  releaseFault: FaultyPod | undefined;
  gaps: Gap[];
}

const HOME = { namespace: VERSION_OPERATOR_NAMESPACE, deployment: 'cluster-version-operator' };

/** The pods of earlier requests stay behind, and only their name tells their version. */
function downloads({ version }: Release, { metadata: { name, labels } }: Pod): boolean {
  const named = /^version-(\d+\.\d+\.\d+)-/.exec(name)?.[1];
  if (named && version && named !== version.split(/[-+]/)[0]) return false;
  return labels?.['k8s-app'] === 'retrieve-openshift-release' || name.startsWith('version-');
}

export function readVersionOperator(reader: Reader): VersionOperatorEvidence {
  const { request } = reader.update;
  const isAtWork = isApplying(reader.update) || request !== undefined;
  const deployment = reader.ask(VERSION_OPERATOR, isAtWork).items[0];
  const all = reader.ask(podsIn(VERSION_OPERATOR_NAMESPACE), isAtWork);
  const pods = all.items.filter((pod) => isPodOf(HOME, pod));
  const releasePods = request ? sortedByName(all.items).filter((pod) => downloads(request.release, pod)) : [];
  return {
    deployment,
    pods,
    fault: readFaultyPods(pods, reader)[0],
    releasePods,
    releaseFault: readFaultyPods(releasePods, reader, 0)[0],
    gaps: gapsIn(all),
  };
}
