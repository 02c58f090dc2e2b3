import type { Translate } from '../cluster/translate';
import type { Scope } from '../findings/readiness/check';
import type { Readiness } from '../findings/readiness/readiness';
import type { Diagnosis } from './diagnose';
import { type ShownFinding, shownFinding } from './shown-finding';

export type { Scope };

export interface NextUpdate {
  state: Readiness['state'];
  headline: string;
  /** Only those that have findings. */
  groups: { scope: Scope; title: string; findings: ShownFinding[] }[];
  checks: Readiness['checks'];
}

function headlineOf({ state }: Readiness, t: Translate): string {
  return {
    ready: () => t('The cluster is ready for its next update'),
    'minor-blocked': () => t('The cluster is ready for a patch update, but not for a minor one'),
    'not-ready': () => t('The next update would stall'),
    unknown: () => t('Nothing was found that would stall the next update, but not all could be checked'),
  }[state]();
}

export function nextUpdateOf({ readiness, update, t }: Diagnosis): NextUpdate | undefined {
  if (!readiness) return undefined;
  const titles: [Scope, string][] = [
    ['any', t('Would stall any update')],
    ['minor', t('Blocks only a minor update')],
    ['note', t('Good to know')],
  ];
  const groups = titles.map(([scope, title]) => ({
    scope,
    title,
    findings: [
      ...readiness.findings.filter((finding) => finding.scope === scope),
      ...(scope === 'note' ? readiness.reminders : []),
    ].map((finding) => shownFinding(finding, update)),
  }));
  return {
    state: readiness.state,
    headline: headlineOf(readiness, t),
    groups: groups.filter(({ findings }) => findings.length > 0),
    checks: readiness.checks,
  };
}
