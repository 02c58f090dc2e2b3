import type { Assessment, Step } from '../assessment/assess';
import { symptomsOf, withoutRepeats } from '../assessment/finding-parts';
import type { CheckRow, DrainRow, NextUpdate } from '../assessment/preflight/next-update';
import type { ShownFinding } from '../assessment/shown-finding';
import { severityLabels } from '../assessment/wording';
import { qualifiedName, type Resource } from '../cluster/resource';
import type { Origin } from '../cluster/snapshot';
import type { Translate } from '../shared/text';
import { changeRecord, checkHeadline, checkOverviewRows, type Fact, overviewRows, utcMinute } from './facts';
import { MAX_ITEMS, moreLine, sections, stepSections } from './layout';
import { clipped, code, fenced, paragraph, prose } from './text-safety';

const reportHeading = (title: string): string[] => ['', `## ${title}`, ''];
const findingHeading = (title: string): string[] => ['', `**${title}**`, ''];

function bullets<T>(items: T[], lines: (item: T) => string[], t: Translate): string[] {
  return [...items.slice(0, MAX_ITEMS).flatMap(lines), ...moreLine(items, t, '- ')];
}

const stepLines = ({ text, command, url, disruptive }: Step, marker: string, t: Translate): string[] => [
  `${marker} ${disruptive ? `**${t('Disruptive')}** ` : ''}${prose(text)}${url?.startsWith('http') ? ` ${code(url)}` : ''}`,
  ...(command ? fenced(command, '   ') : []),
];

const objectLines = (resource: Resource): string[] => [
  `- ${prose(resource.kind)} ${code(qualifiedName(resource))}`,
];

const symptomLines = ({ title, evidence }: ShownFinding): string[] => [
  `- ${prose(title)}`,
  ...evidence.slice(0, 2).flatMap((text) => fenced(clipped(text), '  ')),
];

const drainLines = ({ name, problems }: DrainRow): string[] => [
  `- ${code(name)}`,
  ...problems.map((text) => `  - ${prose(text)}`),
];

const checkLine = ({ result, label, reason }: CheckRow): string =>
  `- **${result}:** ${label}${reason ? ` (${prose(reason)})` : ''}`;

const factLines = (facts: Fact[]): string[] => [
  '',
  ...facts.map(([label, value]) => `- **${prose(label)}:** ${prose(value)}`),
];

function findingLines(finding: ShownFinding, t: Translate): string[] {
  const { severity, title, detail, since, resources, parts, steps, evidence } = finding;
  return [
    '',
    `### ${severityLabels(t)[severity]}: ${prose(title)}`,
    ...(since === undefined ? [] : ['', t('Since {{time}}', { time: utcMinute(since) })]),
    ...paragraph(detail),
    ...parts.flatMap((part) => ['', `#### ${prose(part.title)}`, ...paragraph(part.detail)]),
    ...sections(
      findingHeading,
      [t('Objects'), bullets(resources, objectLines, t)],
      ...stepSections(steps, stepLines, t),
      [t('Symptoms'), bullets(symptomsOf(finding), symptomLines, t)],
      [t('Messages from the cluster'), evidence.flatMap((text) => fenced(clipped(text)))],
    ),
  ];
}

function nextUpdateLines(nextUpdate: NextUpdate, t: Translate): string[] {
  const { durations, checks, drains, groups, completionSteps } = nextUpdate;
  return [
    ...(durations.length > 0 ? factLines(durations) : []),
    ...sections(
      reportHeading,
      [t('Checks'), checks.map(checkLine)],
      [t('Drain forecast'), bullets(drains, drainLines, t)],
    ),
    ...groups.flatMap(({ title, findings }) => [
      '',
      `## ${title}`,
      ...findings.flatMap((finding) => findingLines(finding, t)),
    ]),
    ...sections(reportHeading, [
      t('How to complete the check'),
      completionSteps.flatMap((step) => stepLines(step, '-', t)),
    ]),
  ];
}

/** The pre-flight check alone. */
export function markdownCheck(assessment: Assessment, t: Translate, origin?: Origin): string {
  const lines = [
    `## ${prose(checkHeadline(assessment, t))}`,
    ...factLines(checkOverviewRows(assessment, t, origin)),
    ...(assessment.nextUpdate ? nextUpdateLines(assessment.nextUpdate, t) : []),
  ];
  return `${lines.join('\n')}\n`;
}

/** For a ticket or a chat. */
export function markdownReport(assessment: Assessment, t: Translate, origin?: Origin): string {
  const { headline, findings, missingSources, nextUpdate } = assessment;
  const linesOf = (list: ShownFinding[]): string[] => list.flatMap((finding) => findingLines(finding, t));
  const ahead = findings.filter(({ isAhead }) => isAhead);
  const record = assessment.stage === 'none' && assessment.lastUpdate;
  const lines = [
    `## ${prose(headline)}`,
    ...factLines(overviewRows(assessment, t, origin)),
    ...missingSources.flatMap(({ text, command }) => [
      ...paragraph(text),
      ...(command ? ['', ...fenced(command)] : []),
    ]),
    ...linesOf(findings.filter(({ isAhead }) => !isAhead)),
    ...(ahead.length > 0 ? ['', `## ${t('Problems expected later in this update')}`, ...linesOf(ahead)] : []),
    ...(record ? ['', `## ${t('Change record')}`, ...factLines(changeRecord(record, t))] : []),
    ...(nextUpdate
      ? ['', `## ${prose(nextUpdate.headline)}`, ...nextUpdateLines(withoutRepeats(nextUpdate), t)]
      : []),
  ];
  return `${lines.join('\n')}\n`;
}
