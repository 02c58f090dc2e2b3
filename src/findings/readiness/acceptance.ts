// What `--accept` waives.
import { groupBy, unique } from '../../shared/ordering';
import type { Finding } from '../finding';

/** Apart from the check's own id, so that to waive a finding never waives what was not read. */
export const uncheckedId = (check: string): string => `unchecked/${check}`;

export const qualifiedId = (rule: string, name: string): string => `${rule}/${name}`;

/** The names that findings of several rules go by, as when a budget and a virtual machine are called the same. */
export const ambiguousNames = (findings: readonly Finding[]): string[] =>
  [...groupBy(findings, ({ acceptAs }) => acceptAs)].flatMap(([name, group]) =>
    name !== undefined && unique(group.map(({ rule }) => rule)).length > 1 ? name : [],
  );

/** The ids that name a finding, the one to print first. */
export function idsOf({ rule, acceptAs }: Finding, ambiguous: readonly string[]): [string, ...string[]] {
  if (!acceptAs) return [rule];
  const qualified = qualifiedId(rule, acceptAs);
  return ambiguous.includes(acceptAs) ? [qualified, rule] : [acceptAs, qualified, rule];
}
