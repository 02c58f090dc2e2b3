// Whether the cluster can, and should, go to the version that was asked about.
import { conditionIf, conditionText } from '../../../cluster/conditions';
import type { Condition } from '../../../cluster/objects';
import { VERSION_RESOURCE } from '../../../cluster/resource';
import { compareVersions, minorOf, minorsBetween, releaseImageIn } from '../../../cluster/versions';
import { compareNames } from '../../../shared/ordering';
import { newestOffer, type Offer, offeredUpdates, type Risk } from '../../../update/offers';
import { isSameImage } from '../../../update/release';
import type { Update } from '../../../update/update';
import { isCountedAlert, readAlerts } from '../alerts';
import { type DetectorContext, ownFault } from '../detector';
import { readForecast } from '../drain/forecast';
import { canEstimate } from '../lists';
import { readMessage } from '../message';
import { onVersion } from '../release/request';

type Objection = 'current' | 'older' | 'not-accepted' | 'skips-minor' | 'no-digest';

interface Exposure {
  /** Undefined for a target that is not on offer, whose risks are not known. */
  offer?: Offer;
  risk?: Risk;
  /** The cluster makes a risk of each alert that bears on an update. Those that were read have their own checks. */
  isJudgedAsAlert?: boolean;
}

type Release = Pick<DetectorContext, 'target' | 'targetImage'>;

/** A minor version stands for its newest offer. An image's digest tells its version more surely than its tag does. */
export function resolveTarget(asked: string | undefined, update: Update): Release {
  const offers = offeredUpdates(update);
  const image = releaseImageIn(asked ?? '');
  if (image) {
    const releases = [...offers, ...(update.version.status?.history ?? [])];
    const known = releases.find((release) => isSameImage(release.image, asked));
    return { target: known?.version || (image.version ?? asked), targetImage: asked };
  }
  const offer = offers.find(({ version }) => version === asked) ?? newestOffer(asked ?? '', update);
  return { target: offer?.version ?? asked, targetImage: offer?.image };
}

export const isVersionUnknown = ({ target, targetImage }: Release): boolean =>
  target !== undefined && target === targetImage;

export function objectionTo(target: string | undefined, update: Update): Objection | undefined {
  const { version } = update.release;
  const order = compareVersions(target, version);
  if (!target || order === undefined) return undefined;
  if (order === 0 || target === minorOf(version)) return 'current';
  if (order < 0) return 'older';
  if ((minorsBetween(version, target) ?? Infinity) > 1) return 'skips-minor';
  const isOffered = offeredUpdates(update).some((offer) => offer.version === target);
  return !isOffered && version?.startsWith('4.') && /^5\.[1-9]/.test(target) ? 'not-accepted' : undefined;
}

export const retrievalFailure = ({ version }: Update): Condition | undefined =>
  conditionIf(version, 'RetrievedUpdates', 'False');

export const TARGET_DETECTORS = {
  'next-target-unreachable': ownFault<{ objection: Objection }>('start', (context) => {
    const { target, targetImage, update } = context;
    const objection = objectionTo(target, update) ?? (targetImage?.includes('@') === false && 'no-digest');
    return objection ? [{ object: VERSION_RESOURCE, isAboutPlan: true, objection }] : [];
  }),

  'next-target-risk': ownFault<Exposure>('start', (context) => {
    const offer = offeredUpdates(context.update).find(({ version }) => version === context.target);
    if (!offer) return [{ object: VERSION_RESOURCE }];
    const { version, isRecommended, condition, risks } = offer;
    const unnamed = { name: condition?.reason ?? version, message: condition?.message };
    const alerts = readAlerts(context).items.filter(isCountedAlert);
    return (risks.length > 0 || isRecommended ? risks : [unnamed]).map((risk) => ({
      object: VERSION_RESOURCE,
      evidence: [conditionText(condition)],
      acceptAs: risk.name,
      offer,
      risk,
      isJudgedAsAlert:
        risk.name === 'PodDisruptionBudgetAtLimit' ||
        alerts.some(({ labels }) => labels.alertname === risk.name),
    }));
  }),
};

/** These belong to no check, and never block. */
export const NEXT_NOTE_DETECTORS = {
  /** The cluster cannot retrieve its update graph, so it offers no updates and knows no risks. */
  'next-updates-not-retrieved': ownFault('start', (context) => {
    // A hosted cluster is updated from its management cluster.
    const failure = context.update.topology === 'hosted' ? undefined : retrievalFailure(context.update);
    return failure ? [{ ...onVersion(failure), message: readMessage(failure.message, {}, context) }] : [];
  }),

  /** The request in ClusterVersion has `mode: Preflight`, so it starts no update. */
  'next-dry-run-requested': ownFault('start', ({ update }) =>
    update.version.spec?.desiredUpdate?.mode === 'Preflight' ? [onVersion()] : [],
  ),

  /** A known risk applies to updates on offer, or could not be ruled out. Left out once a target is chosen. */
  'next-update-risk': ownFault<{ risk: Risk; version: string }>('start', ({ update, target }) => {
    if (target) return [];
    return offeredUpdates(update)
      .flatMap(({ version, isRecommended, risks }) =>
        isRecommended ? [] : risks.map((risk) => ({ risk, version })),
      )
      .sort((a, b) => compareNames(a.risk.name, b.risk.name))
      .map((exposure) => ({ ...onVersion(), ...exposure, sharedCause: exposure.risk.name }));
  }),

  /** How long the next update is likely to take. */
  'next-update-duration': ownFault('start', (context) =>
    canEstimate(context) ? [{ ...onVersion(), isEstimate: true }] : [],
  ),

  /** A reminder, since a backup of etcd leaves no record in the cluster. Left out on hosted clusters. */
  'next-etcd-backup': ownFault('start', ({ update }) => (update.topology === 'hosted' ? [] : [onVersion()])),

  /** What the rehearsal of the drains cannot foresee. */
  'next-rehearsal-limits': ownFault('start', (context) =>
    readForecast(context).isWanted ? [onVersion()] : [],
  ),
};
