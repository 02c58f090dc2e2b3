import { conditionOf } from '../cluster/conditions';
import type { Condition } from '../cluster/objects';
import { compareVersions, minorOf } from '../cluster/versions';
import { uniqueBy } from '../shared/ordering';
import type { Update } from './update';

export interface Risk {
  name: string;
  message?: string | undefined;
  url?: string | undefined;
}

/** An update that the update service knows from the current version. */
export interface Offer {
  version: string;
  image?: string | undefined;
  isRecommended: boolean;
  /** The cluster's judgement of a conditional update. */
  condition?: Condition | undefined;
  /** Those that apply to this cluster, or that could not be ruled out. A recommended update has only accepted ones. */
  risks: Risk[];
}

/** An update lists all of its risks, and its condition names the ones that match. */
function matching(risks: Risk[], { reason, message = '' }: Partial<Condition> = {}): Risk[] {
  const named = risks.filter(
    (risk) =>
      risk.name === reason || [risk.name, risk.message].some((text) => text && message.includes(text)),
  );
  return named.length > 0 ? named : risks;
}

/** Those that an admin has accepted on the cluster itself. */
export const acceptedRisks = ({ version }: Update): string[] =>
  version.spec?.desiredUpdate?.acceptRisks?.flatMap(({ name }) => name ?? []) ?? [];

/** The newest first. */
export function offeredUpdates(cluster: Update): Offer[] {
  const { status } = cluster.version;
  const conditional = (status?.conditionalUpdates ?? []).map((update) => {
    const condition = conditionOf({ status: update }, 'Recommended');
    const isRecommended = condition?.status === 'True';
    const all = update.risks ?? [];
    const accepted = condition?.reason === 'AllExposedRisksAccepted' ? acceptedRisks(cluster) : [];
    const risks = isRecommended
      ? all.filter(({ name }) => accepted.includes(name))
      : matching(all, condition);
    const { version = '', image } = update.release ?? {};
    return { version, image, isRecommended, condition, risks };
  });
  const plain = status?.availableUpdates?.map(({ version = '', image }) => ({
    version,
    image,
    isRecommended: true,
    risks: [],
  }));
  return uniqueBy<Offer>([...conditional, ...(plain ?? [])], ({ version }) => version)
    .filter(({ version }) => version)
    .sort((a, b) => compareVersions(b.version, a.version) ?? 0);
}

/** The newest recommended update of a minor version such as 4.21, or else its newest with risks. */
export function newestOffer(minor: string, update: Update): Offer | undefined {
  const offers = offeredUpdates(update).filter(({ version }) => minorOf(version) === minor);
  return offers.find(({ isRecommended }) => isRecommended) ?? offers[0];
}
