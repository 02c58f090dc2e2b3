import type { Assessment, Step } from '../assessment/assess';
import { splitSteps, symptomsOf, withoutRepeats } from '../assessment/finding-parts';
import { severityLabels } from '../assessment/labels';
import type { NextUpdate } from '../assessment/preflight/next-update';
import type { ShownFinding } from '../assessment/shown-finding';
import { qualifiedName } from '../assessment/wording';
import type { Origin } from '../cluster/origin';
import type { Translate } from '../shared/translate';
import { changeRecord } from './change-record';
import { clipped, code, fenced, paragraph, prose } from './markdown-text';
import { checkHeadline, checkOverviewRows, type Fact, overviewRows, utcMinute } from './overview';

const MAX_RESOURCES = 20;
const MAX_SYMPTOMS = 20;

const stepLines = ({ text, command, url, disruptive }: Step, marker: string, t: Translate): string[] => [
  `${marker} ${disruptive ? `**${t('Disruptive')}** ` : ''}${prose(text)}${url?.startsWith('http') ? ` ${code(url)}` : ''}`,
  ...(command ? fenced(command, '   ') : []),
];

function symptomLines(symptoms: ShownFinding[], t: Translate): string[] {
  const more = symptoms.length - MAX_SYMPTOMS;
  return [
    ...symptoms
      .slice(0, MAX_SYMPTOMS)
      .flatMap(({ title, evidence }) => [
        `- ${prose(title)}`,
        ...evidence.slice(0, 2).flatMap((text) => fenced(clipped(text), '  ')),
      ]),
    ...(more > 0 ? [`- ${t('{{more}} more', { more })}`] : []),
  ];
}

const factLines = (facts: Fact[]): string[] => [
  '',
  ...facts.map(([label, value]) => `- **${prose(label)}:** ${prose(value)}`),
];

function findingLines(finding: ShownFinding, t: Translate): string[] {
  const { severity, title, detail, since, resources, parts, steps, evidence } = finding;
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', `**${heading}**`, '', ...lines] : [];
  const { numbered, alternatives } = splitSteps(steps);
  const more =
    resources.length > MAX_RESOURCES
      ? [`- ${t('{{more}} more', { more: resources.length - MAX_RESOURCES })}`]
      : [];
  return [
    '',
    `### ${severityLabels(t)[severity]}: ${prose(title)}`,
    ...(since === undefined ? [] : ['', t('Since {{time}}', { time: utcMinute(since) })]),
    ...paragraph(detail),
    ...parts.flatMap((part) => ['', `#### ${prose(part.title)}`, ...paragraph(part.detail)]),
    ...section(t('Objects'), [
      ...resources
        .slice(0, MAX_RESOURCES)
        .map((resource) => `- ${prose(resource.kind)} ${code(qualifiedName(resource))}`),
      ...more,
    ]),
    ...section(
      t('What to do'),
      numbered.flatMap((step, index) => stepLines(step, `${index + 1}.`, t)),
    ),
    ...section(
      t('Alternatively'),
      alternatives.flatMap((step) => stepLines(step, '-', t)),
    ),
    ...section(t('Symptoms'), symptomLines(symptomsOf(finding), t)),
    ...section(
      t('Messages from the cluster'),
      evidence.flatMap((text) => fenced(clipped(text))),
    ),
  ];
}

function nextUpdateLines(
  { durations, checks, drains, groups, gapSteps }: NextUpdate,
  t: Translate,
): string[] {
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', `## ${title}`, '', ...lines] : [];
  const more = drains.length - MAX_RESOURCES;
  return [
    ...(durations.length > 0 ? factLines(durations) : []),
    ...section(
      t('Checks'),
      checks.map(
        ({ result, label, reason }) => `- **${result}:** ${label}${reason ? ` (${prose(reason)})` : ''}`,
      ),
    ),
    ...section(t('Drain forecast'), [
      ...drains
        .slice(0, MAX_RESOURCES)
        .flatMap(({ name, problems }) => [
          `- ${code(name)}`,
          ...problems.map((text) => `  - ${prose(text)}`),
        ]),
      ...(more > 0 ? [`- ${t('{{more}} more', { more })}`] : []),
    ]),
    ...groups.flatMap(({ title, findings }) => [
      '',
      `## ${title}`,
      ...findings.flatMap((finding) => findingLines(finding, t)),
    ]),
    ...section(
      t('How to complete the check'),
      gapSteps.flatMap((step) => stepLines(step, '-', t)),
    ),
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
