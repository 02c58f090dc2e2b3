import type { Translate } from '../../cluster/translate';
import type { Evidence } from '../../evidence/evidence';
import type { Gap } from '../../evidence/reader';
import type { Update } from '../../update/update';
import type { Rule } from '../finding';

/** Which updates a finding stands in the way of. */
export type Scope = 'any' | 'minor' | 'note';

/** A rule about the next update. */
export interface Check extends Rule {
  scope: Scope;
  /** What it looks at, for the list of what was checked. */
  label(t: Translate): string;
  /** What it needs and has not seen. It can pass only when that is nothing. */
  gaps(evidence: Evidence): Gap[];
  /** It is about MachineConfigPools, which a hosted cluster lacks. */
  needsPools?: boolean;
  /** A finding about the last update says the same, so this counts but is not listed again. */
  repeatsUpdateFinding?(update: Update): boolean;
}
