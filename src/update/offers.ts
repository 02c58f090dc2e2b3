import { conditionOf } from '../cluster/conditions';
import type { Condition } from '../cluster/objects';
import { uniqueBy } from '../cluster/ordering';
import { compareVersions } from '../cluster/versions';
import type { Update } from './update';

export interface Risk {
  name: string;
  message?: string | undefined;
  url?: string | undefined;
}

/** An update that the update service knows from the current version. */
export interface Offer {
  version: string;
  isRecommended: boolean;
  /** The cluster's judgement of a conditional update. */
  condition: Condition | undefined;
  /** Those that apply to this cluster, or that could not be ruled out. */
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

/** The newest first. */
export function offeredUpdates({ version: { status } }: Update): Offer[] {
  const conditional = (status?.conditionalUpdates ?? []).map((update) => {
    const condition = conditionOf({ status: update }, 'Recommended');
    const isRecommended = condition?.status === 'True';
    const risks = isRecommended ? [] : matching(update.risks ?? [], condition);
    return { version: update.release?.version ?? '', isRecommended, condition, risks };
  });
  const plain = (status?.availableUpdates ?? []).map(({ version = '' }) => ({
    version,
    isRecommended: true,
    condition: undefined,
    risks: [],
  }));
  return uniqueBy<Offer>([...conditional, ...plain], ({ version }) => version)
    .filter(({ version }) => version)
    .sort((a, b) => compareVersions(b.version, a.version) ?? 0);
}
