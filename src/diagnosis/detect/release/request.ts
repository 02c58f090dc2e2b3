// What keeps a requested release from being accepted.
import { changedAt, conditionIf, conditionText, eventTime } from '../../../cluster/conditions';
import { failureIn, type Refusal } from '../../../cluster/messages/refusal';
import type { ClusterVersion, Condition, Pod, Release } from '../../../cluster/objects';
import { podsIn, VERSION_OPERATOR_NAMESPACE, warningsIn } from '../../../cluster/queries';
import { resourceOf, VERSION_RESOURCE } from '../../../cluster/resource';
import { mayHaveLasted } from '../../../shared/time';
import type { Request } from '../../../update/release';
import { readOnce } from '../../reader';
import { type Facts, ownFault, possibleSymptom } from '../detector';
import { eventText, type Message, newestFirst, readMessage } from '../message';
import { type FaultyPod, readFaultyPods } from '../workload/pod-faults';

interface OnRequest {
  request: Request;
}

/** Each try has a new pod, and an older event may be of an earlier request. */
const RECENT_MINUTES = 10;

/** The pods of earlier requests stay behind, and only their name tells their version. */
function downloads({ version }: Release, { metadata: { name, labels } }: Pod): boolean {
  const named = /^version-(\d+\.\d+\.\d+)-/.exec(name)?.[1];
  if (named && version && named !== version.split(/[-+]/)[0]) return false;
  return labels?.['k8s-app'] === 'retrieve-openshift-release' || name.startsWith('version-');
}

/** The pods with which the requested release is downloaded, and the known error that they or the refusal report. */
const readDownload = readOnce((reader): { pods: Pod[]; fault?: FaultyPod; message?: Message } => {
  const { request } = reader.update;
  if (!request) return { pods: [] };
  const all = reader.ask(podsIn(VERSION_OPERATOR_NAMESPACE)).items;
  const pods = all.filter((pod) => downloads(request.release, pod));
  const [fault] = readFaultyPods(pods, reader, 0);
  const site = fault?.site ?? { image: request.release.image, namespace: VERSION_OPERATOR_NAMESPACE };
  const refusal = request.refusal?.step === 'retrieval' ? request.refusal.condition : undefined;
  const isKnown = (message: Message | undefined): boolean => message?.error !== undefined;
  const own = [fault?.message, readMessage(refusal?.message, site, reader)].find(isKnown);
  const events = newestFirst(
    reader.ask(warningsIn(VERSION_OPERATOR_NAMESPACE), Boolean(refusal && !own)).items,
  )
    .filter(({ involvedObject }) => involvedObject?.name?.startsWith('version-'))
    .filter((event) => !mayHaveLasted(eventTime(event), RECENT_MINUTES, reader.now));
  const message = own ?? events.map((event) => readMessage(eventText(event), site, reader)).find(isKnown);
  return { pods, fault, message };
});

// A request with no image is looked up only among the available updates. If its version is in the
// history it still counts as valid, so no condition changes at all.
function isNotLookedUp({ release, toMultiArch }: Request, version: ClusterVersion): boolean {
  const isWanted = (other: { version?: string }): boolean => other.version === release.version;
  const { availableUpdates, history } = version.status ?? {};
  if (release.image || availableUpdates?.some(isWanted) || !history?.some(isWanted)) return false;
  // A migration's release is missing from the list until the next retrieval, which takes moments.
  return !toMultiArch || conditionIf(version, 'RetrievedUpdates', 'False') !== undefined;
}

/** A release is loaded anew only when the image changes, and a merge patch of the version alone leaves that. */
const hasCurrentImage = ({ release }: Request, { status }: ClusterVersion): boolean =>
  release.image !== undefined &&
  release.image === status?.desired?.image &&
  release.version !== status.desired.version;

export const onVersion = (condition?: Condition): Facts => ({
  object: VERSION_RESOURCE,
  since: changedAt(condition),
  evidence: [conditionText(condition)],
});

export const REQUEST_DETECTORS = {
  /** The pod that downloads the requested release cannot pull it or cannot start. */
  'release-pod-failing': ownFault<OnRequest & { fault: FaultyPod }>('start', (context) => {
    const { request } = context.update;
    const { fault, message } = readDownload(context);
    if (!request || !fault || (request.refusal && request.refusal.step !== 'retrieval')) return [];
    return [
      { ...onVersion(), since: fault.since, fault: { ...fault, message: message ?? fault.message }, request },
    ];
  }),

  /** ClusterVersion is Invalid, so the cluster ignores the request. */
  'request-invalid': ownFault('start', (context) => {
    const invalid = conditionIf(context.update.version, 'Invalid', 'True');
    return invalid ? [{ ...onVersion(invalid), message: readMessage(invalid.message, {}, context) }] : [];
  }),

  /** The request names a version that is not on offer and no image, or the current image. No condition reports this. */
  'request-ignored': possibleSymptom<OnRequest & { isCurrentImage: boolean }>('start', ({ update }) => {
    const { request, version } = update;
    if (!request || request.refusal) return [];
    const isCurrentImage = hasCurrentImage(request, version);
    const problem = { ...onVersion(conditionIf(version, 'RetrievedUpdates', 'False')), since: undefined };
    return isCurrentImage || isNotLookedUp(request, version) ? [{ ...problem, request, isCurrentImage }] : [];
  }),

  /** The requested release failed retrieval, its signature check, loading or preconditions. */
  'release-refused': possibleSymptom<OnRequest & { refusal: Refusal; pods: Pod[] }>('start', (context) => {
    const { request } = context.update;
    const refusal = request?.refusal;
    if (!request || !refusal) return [];
    const { pods, message } = refusal.step === 'retrieval' ? readDownload(context) : { pods: [] };
    const failed = pods.find(({ status }) => status?.phase === 'Failed');
    const own = refusal.step === 'preconditions' ? undefined : readMessage(failureIn(refusal), {}, context);
    const related = [failed && resourceOf('Pod', failed)];
    // What is known of the download tells more than the refusal, which often says only that it timed out.
    const told = own && message ? { ...message, text: own.text } : own;
    return [{ ...onVersion(refusal.condition), related, message: told, request, refusal, pods }];
  }),

  /** A release was requested, and the cluster has neither accepted nor refused it yet. */
  'release-pending': possibleSymptom<OnRequest>('start', ({ update: { request, version } }) =>
    request && !request.refusal
      ? [{ ...onVersion(conditionIf(version, 'ReleaseAccepted', 'Unknown')), request }]
      : [],
  ),
};
