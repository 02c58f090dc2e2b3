import { eventTime } from '../cluster/conditions';
import { errorIn, type KnownError } from '../cluster/messages/errors';
import type { ClusterImagePolicy, Deployment, Pod, Release } from '../cluster/objects';
import { podsIn, VERSION_OPERATOR, VERSION_OPERATOR_NAMESPACE, warningsIn } from '../cluster/queries';
import { sortedByName } from '../shared/ordering';
import { isPodOf } from '../update/operator-times';
import { isApplying } from '../update/update';
import { eventText, type FaultyPod, newestFirst, readFaultyPods } from './pod-faults';
import { type Gap, gapsIn, hasLasted, type Reader } from './reader';

/** The cluster-version operator, and the pods with which it downloads a release. */
export interface VersionOperatorEvidence {
  deployment: Deployment | undefined;
  pods: Pod[];
  fault: FaultyPod | undefined;
  releasePods: Pod[];
  releaseFault: FaultyPod | undefined;
  /** Why the requested release cannot be downloaded, by its refusal or the events of its pods. */
  releaseError: KnownError | undefined;
  /** Those that demand a signature which the release lacks. */
  imagePolicies: ClusterImagePolicy[];
  gaps: Gap[];
}

const HOME = { namespace: VERSION_OPERATOR_NAMESPACE, deployment: 'cluster-version-operator' };

/** The pods of earlier requests stay behind, and only their name tells their version. */
function downloads({ version }: Release, { metadata: { name, labels } }: Pod): boolean {
  const named = /^version-(\d+\.\d+\.\d+)-/.exec(name)?.[1];
  if (named && version && named !== version.split(/[-+]/)[0]) return false;
  return labels?.['k8s-app'] === 'retrieve-openshift-release' || name.startsWith('version-');
}

/** Each try has a new pod, and an older event may be of an earlier request. */
const RECENT_MINUTES = 10;

function readReleaseError(fault: FaultyPod | undefined, reader: Reader): KnownError | undefined {
  const refusal = reader.update.request?.refusal;
  const own =
    fault?.error ?? (refusal?.step === 'retrieval' ? errorIn(refusal.condition.message) : undefined);
  const { items } = reader.ask(warningsIn(VERSION_OPERATOR_NAMESPACE), !own && refusal?.step === 'retrieval');
  const recent = newestFirst(items).filter(
    (event) =>
      event.involvedObject?.name?.startsWith('version-') &&
      !hasLasted(eventTime(event), RECENT_MINUTES, reader.now),
  );
  return own ?? recent.map((event) => errorIn(eventText(event))).find(Boolean);
}

export function readVersionOperator(reader: Reader): VersionOperatorEvidence {
  const { request } = reader.update;
  const isAtWork = isApplying(reader.update) || request !== undefined;
  const deployment = reader.ask(VERSION_OPERATOR, isAtWork).items[0];
  const all = reader.ask(podsIn(VERSION_OPERATOR_NAMESPACE), isAtWork);
  const pods = all.items.filter((pod) => isPodOf(HOME, pod));
  const releasePods = request ? sortedByName(all.items).filter((pod) => downloads(request.release, pod)) : [];
  const [releaseFault] = readFaultyPods(releasePods, reader, 0);
  const releaseError = readReleaseError(releaseFault, reader);
  const policies = reader.ask({ kind: 'ClusterImagePolicy' }, releaseError?.family === 'signature');
  const covers = (scope: string): boolean =>
    request?.release.image?.includes(scope.replace(/^\*/, '')) === true;
  return {
    deployment,
    pods,
    fault: readFaultyPods(pods, reader)[0],
    releasePods,
    releaseFault,
    releaseError,
    imagePolicies: sortedByName(policies.items).filter(({ spec }) => spec?.scopes?.some(covers)),
    gaps: gapsIn(all),
  };
}
