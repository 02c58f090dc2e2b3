import type { Assessment, Step } from '../assessment/assess';
import { besideParts, type LaidOutGroup, layOut, symptomsOf } from '../assessment/finding-parts';
import type { CheckRow, NextUpdate } from '../assessment/preflight/next-update';
import type { ShownFinding } from '../assessment/shown-finding';
import { severityLabels } from '../assessment/wording';
import { qualifiedName, type Resource } from '../cluster/resource';
import type { Origin } from '../cluster/snapshot';
import { type Translate, utcMinute } from '../shared/text';
import { recordFacts, undoSteps } from './change-record';
import { checkHeadline, checkOverviewRows, type Fact, overviewRows } from './facts';
import {
  checkRows,
  listedSubjects,
  MAX_ITEMS,
  moreLine,
  namesAllObjects,
  numberedLines,
  sections,
  stepSections,
  undoLines,
} from './layout';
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

const checkLine = ({ result, label, reason }: CheckRow): string =>
  `- **${result}:** ${label}${reason ? ` (${prose(reason)})` : ''}`;

const factLines = (facts: Fact[]): string[] => [
  '',
  ...facts.map(([label, value]) => `- **${prose(label)}:** ${prose(value)}`),
];

function findingLines(finding: ShownFinding, t: Translate, heading = '###'): string[] {
  const { severity, title, detail, since, resources, parts } = finding;
  const { steps, evidence } = besideParts(finding);
  return [
    '',
    `${heading} ${severityLabels(t)[severity]}: ${prose(title)}`,
    ...(since === undefined ? [] : ['', t('Since {{time}}', { time: utcMinute(since, t) })]),
    ...paragraph(detail),
    ...parts.flatMap((part) => [
      '',
      `${heading}# ${prose(part.title)}`,
      ...paragraph(part.detail),
      ...(part.steps.length > 0 ? [''] : []),
      ...numberedLines(part.steps, stepLines, t),
    ]),
    ...sections(
      findingHeading,
      [
        t('Objects'),
        namesAllObjects(finding) ? resources.flatMap(objectLines) : bullets(resources, objectLines, t),
      ],
      ...stepSections(steps, stepLines, t),
      [t('Symptoms'), bullets(symptomsOf(finding), symptomLines, t)],
      [t('Messages from the cluster'), evidence.flatMap((text) => fenced(clipped(text)))],
    ),
  ];
}

function briefLine(finding: ShownFinding): string {
  const names = listedSubjects(finding).map(({ name }) => code(name));
  return `- ${prose(finding.title)}${names.length > 0 ? ` (${names.join(', ')})` : ''}`;
}

function groupLines({ title: groupTitle, parts, steps }: LaidOutGroup, t: Translate): string[] {
  return [
    '',
    `## ${prose(groupTitle)}`,
    ...parts.flatMap(({ title, findings }) => [
      ...(title ? ['', `### ${prose(title)}`] : []),
      ...(findings.some(({ isBrief }) => isBrief) ? [''] : []),
      ...findings.filter(({ isBrief }) => isBrief).map(briefLine),
      ...findings.flatMap((one) => (one.isBrief ? [] : findingLines(one, t, title ? '####' : '###'))),
    ]),
    ...(parts.length > 0 && steps.length > 0 ? ['', `### ${t('Once those are resolved')}`] : []),
    ...(steps.length > 0 ? ['', ...numberedLines(steps, stepLines, t)] : []),
  ];
}

function nextUpdateLines(nextUpdate: NextUpdate, showsLastUpdate: boolean, t: Translate): string[] {
  const { durations, checks, completionSteps } = nextUpdate;
  const groups = layOut(nextUpdate.groups, showsLastUpdate, t);
  return [
    ...(durations.length > 0 ? factLines(durations) : []),
    ...groups.flatMap((group) => (group.id === 'blocking' ? groupLines(group, t) : [])),
    ...sections(
      reportHeading,
      [t('Checks'), checkRows(checks).map(checkLine)],
      [t('How to complete the check'), completionSteps.flatMap((step) => stepLines(step, '-', t))],
    ),
    ...groups.flatMap((group) => (group.id === 'blocking' ? [] : groupLines(group, t))),
  ];
}

/** The pre-flight check alone. */
export function markdownCheck(assessment: Assessment, t: Translate, origin?: Origin): string {
  const lines = [
    `## ${prose(checkHeadline(assessment, t))}`,
    ...paragraph(assessment.nextUpdate?.summary ?? ''),
    ...factLines(checkOverviewRows(assessment, t, origin)),
    ...(assessment.nextUpdate ? nextUpdateLines(assessment.nextUpdate, false, t) : []),
  ];
  return `${lines.join('\n')}\n`;
}

function recordLines(assessment: Assessment, t: Translate): string[] {
  const title = assessment.changeRecord ? t('Change record') : t('Since the baseline');
  return sections(
    reportHeading,
    [title, factLines(recordFacts(assessment, t)).slice(1)],
    [t('Left to undo'), undoLines(undoSteps(assessment, t), stepLines, t)],
  );
}

/** For a ticket or a chat. Just after an update it is that update's record alone, unless the next was asked about. */
export function markdownReport(assessment: Assessment, t: Translate, origin?: Origin): string {
  const { findings, missingSources } = assessment;
  const record = assessment.changeRecord;
  const isRecordAlone =
    record?.isCurrent && !(assessment.nextUpdate?.target ?? assessment.nextUpdate?.window);
  const { headline, nextUpdate } = isRecordAlone
    ? { headline: record.headline, nextUpdate: undefined }
    : assessment;
  const linesOf = (list: ShownFinding[]): string[] => list.flatMap((finding) => findingLines(finding, t));
  const ahead = findings.filter(({ isAhead }) => isAhead);
  const lines = [
    `## ${prose(headline)}`,
    ...factLines(overviewRows(assessment, t, origin)),
    ...missingSources.flatMap(({ text, command }) => [
      ...paragraph(text),
      ...(command ? ['', ...fenced(command)] : []),
    ]),
    ...linesOf(findings.filter(({ isAhead }) => !isAhead)),
    ...(ahead.length > 0 ? ['', `## ${t('Problems expected later in this update')}`, ...linesOf(ahead)] : []),
    ...recordLines(assessment, t),
    ...(nextUpdate
      ? [
          '',
          `## ${prose(nextUpdate.headline)}`,
          ...paragraph(nextUpdate.summary),
          ...nextUpdateLines(nextUpdate, true, t),
        ]
      : []),
  ];
  return `${lines.join('\n')}\n`;
}
