import type { Evidence } from '../../evidence/evidence';
import type { Gap } from '../../evidence/reader';
import type { Translate } from '../../shared/translate';
import type { Context, Draft } from '../finding';

/** Which updates a finding stands in the way of. */
export type Scope = 'any' | 'minor' | 'target' | 'note';

export interface CheckContext extends Context {
  /** The version that was asked about, if one was. */
  target: string | undefined;
  /** What a check of scope `minor` judges: the target if that is a later minor version, or else the next one. */
  minorTarget: string | undefined;
}

/** A rule about the next update. */
export interface NextUpdateRule {
  /** Published in reports: never rename one. */
  id: string;
  about: string;
  find(context: CheckContext): Draft[];
}

/** A rule that can block the update, and so is listed with its outcome. */
export interface Check extends NextUpdateRule {
  scope: Exclude<Scope, 'note'>;
  /** What it looks at. */
  label(t: Translate): string;
  /** What it needs and has not seen. It can pass only when that is nothing. */
  gaps(evidence: Evidence): Gap[];
  /** Why it does not apply to this cluster or target, if it does not. */
  whyNotApplicable?(context: CheckContext): string | undefined;
}

export const needsPools = ({ update, t }: Context): string | undefined =>
  update.topology === 'hosted' ? t('A hosted cluster has no MachineConfigPools.') : undefined;

export const needsTarget = ({ target, t }: CheckContext): string | undefined =>
  target ? undefined : t('No version was chosen.');
