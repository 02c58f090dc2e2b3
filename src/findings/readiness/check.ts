import type { Query } from '../../cluster/query';
import type { Translate } from '../../cluster/translate';
import type { Update } from '../../update/update';
import type { Rule } from '../finding';

/** Which updates a finding stands in the way of. */
export type Scope = 'any' | 'minor' | 'note';

/** A rule about the next update. */
export interface Check extends Rule {
  scope: Scope;
  /** What it looks at, for the list of what was checked. */
  label(t: Translate): string;
  /** It can tell that all is well only if these could be read. */
  needs: readonly Query[];
  /** A finding about the last update says the same, so this counts but is not listed again. */
  isToldAbove?(update: Update): boolean;
}
