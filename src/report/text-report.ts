import type { Assessment, Step } from '../assessment/assess';
import { besideParts, type LaidOutFinding, type LaidOutGroup, layOut } from '../assessment/finding-parts';
import type { NextUpdateFinding } from '../assessment/preflight/groups';
import type { NextUpdate } from '../assessment/preflight/next-update';
import type { ShownFinding } from '../assessment/shown-finding';
import {
  countText,
  healthLabels,
  phaseLabels,
  poolKindLabel,
  severityLabels,
  stateLabels,
} from '../assessment/wording';
import { qualifiedName } from '../cluster/resource';
import type { Origin } from '../cluster/snapshot';
import { durationText, nameList, sentences, type Translate } from '../shared/text';
import { minutesBetween } from '../shared/time';
import { recordFacts, undoSteps } from './change-record';
import { checkHeadline, checkOverviewRows, overviewRows } from './facts';
import {
  checkRows,
  listedSubjects,
  MAX_ITEMS,
  moreLine,
  namesAllObjects,
  numberedLines,
  type Section,
  sections,
  stepSections,
  undoLines,
} from './layout';
import { clipped, safeLines, terminalSafe } from './text-safety';

const MAX_TEXT = 1200;
const MAX_LINES = 8;

const indent = (lines: string[], by = '  '): string[] => lines.map((line) => by + line);

const reportHeading = (title: string): string[] => ['', `== ${title} ==`];

/** Later lines are marked, so that cluster text cannot pass for a line of the report. */
function quoted(text: string): string[] {
  const lines = safeLines(clipped(text, MAX_TEXT));
  const kept =
    lines.length > MAX_LINES
      ? [...lines.slice(0, MAX_LINES / 2), '…', ...lines.slice(-MAX_LINES / 2)]
      : lines;
  return kept.map((line, index) => (index === 0 ? line : `| ${line}`));
}

function table(rows: string[][]): string[] {
  const safe = rows.map((row) => row.map(terminalSafe));
  const width = (column: number): number => Math.max(...safe.map((row) => row[column]?.length ?? 0));
  return safe.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join('  ')
      .trimEnd(),
  );
}

function stepLines({ text, command, url, disruptive }: Step, marker: string, t: Translate): string[] {
  const head = `${marker} ${disruptive ? `[${t('Disruptive')}] ` : ''}${text}`;
  // A path in the console is of no use in a terminal.
  const extras = [command && `$ ${command}`, url?.startsWith('http') && url].flatMap((line) => line || []);
  return [head, ...indent(extras, '   ')].map(terminalSafe);
}

function headline({ severity, title, since }: ShownFinding, now: number, t: Translate): string {
  const aged =
    since === undefined
      ? title
      : t('{{title}} (for {{time}})', { title, time: durationText(minutesBetween(since, now), t) });
  return terminalSafe(`[${severityLabels(t)[severity]}] ${aged}`);
}

const symptomLines = (finding: ShownFinding, now: number, t: Translate): string[] =>
  finding.symptoms.flatMap((symptom) => [
    `- ${headline(symptom, now, t)}`,
    ...indent(
      symptom.evidence
        .slice(0, 1)
        .flatMap(quoted)
        .map((line) => (line.startsWith('| ') ? line : `| ${line}`)),
    ),
    ...indent(symptomLines(symptom, now, t)),
  ]);

function findingLines(finding: ShownFinding, now: number, t: Translate): string[] {
  const { detail, resources, parts } = finding;
  const { steps, evidence } = besideParts(finding);
  const objects = resources.map((resource) => terminalSafe(`${resource.kind} ${qualifiedName(resource)}`));
  const rest =
    namesAllObjects(finding) && objects.length > MAX_ITEMS
      ? [objects.slice(MAX_ITEMS).join(', ')]
      : moreLine(objects, t);
  const body: Section[] = [
    [t('Objects'), [...objects.slice(0, MAX_ITEMS), ...rest]],
    ...stepSections(steps, stepLines, t),
    [t('Symptoms'), symptomLines(finding, now, t)],
    [t('Messages from the cluster'), evidence.flatMap(quoted)],
  ];
  return [
    '',
    headline(finding, now, t),
    ...indent([
      ...quoted(detail),
      ...parts.flatMap((part) => [
        `- ${terminalSafe(part.title)}`,
        ...indent(part.detail ? safeLines(part.detail) : [], '  | '),
        ...indent(numberedLines(part.steps, stepLines, t)),
      ]),
      ...body.flatMap(([title, lines]) => (lines.length > 0 ? [`${title}:`, ...indent(lines)] : [])),
    ]),
  ];
}

const acceptLine = ({ id, cannotBeAccepted }: NextUpdateFinding, t: Translate): string =>
  cannotBeAccepted
    ? t('An update cannot succeed while this holds, so --accept does not waive it.')
    : t('ID for --accept: {{id}}', { id });

function preflightFindingLines(finding: LaidOutFinding, now: number, t: Translate): string[] {
  const accept = finding.group === 'blocking' ? [acceptLine(finding, t)] : [];
  if (!finding.isBrief) return [...findingLines(finding, now, t), ...indent(accept.map(terminalSafe))];
  const names = listedSubjects(finding).map(({ name }) => name);
  return [
    [headline(finding, now, t), names.join(', '), ...accept].filter(Boolean).map(terminalSafe).join('  '),
  ];
}

function groupLines({ parts, steps }: LaidOutGroup, now: number, t: Translate): string[] {
  return [
    ...parts.flatMap(({ title, findings }) => [
      ...(title ? ['', terminalSafe(`-- ${title} --`)] : []),
      ...findings.flatMap((finding, index) => [
        ...(finding.isBrief && findings[index - 1]?.isBrief === false ? [''] : []),
        ...preflightFindingLines(finding, now, t),
      ]),
    ]),
    ...(parts.length > 0 && steps.length > 0 ? ['', `-- ${t('Once those are resolved')} --`] : []),
    ...indent(numberedLines(steps, stepLines, t)),
  ];
}

function nextUpdateLines(
  nextUpdate: NextUpdate,
  showsLastUpdate: boolean,
  now: number,
  t: Translate,
): string[] {
  const groups = layOut(nextUpdate.groups, showsLastUpdate, t);
  const section = (group: LaidOutGroup): Section => [terminalSafe(group.title), groupLines(group, now, t)];
  const checks = checkRows(nextUpdate.checks).map(({ result, label, reason, uncheckedId: id }) => [
    result,
    sentences(reason ? `${label}: ${reason}` : label, id && t('ID for --accept: {{id}}', { id })),
  ]);
  const hasBrief = groups
    .flatMap(({ parts }) => parts)
    .some(({ findings }) => findings.some((one) => one.isBrief));
  const hint = t('Some findings take one line. For their steps, run check with --namespace NAME or --json.');
  return [
    ...(hasBrief ? ['', hint] : []),
    ...sections(
      reportHeading,
      ...groups.filter(({ id }) => id === 'blocking').map(section),
      [t('Checks'), indent(table(checks))],
      [
        t('How to complete the check'),
        indent(nextUpdate.completionSteps.flatMap((step) => stepLines(step, '-', t))),
      ],
      ...groups.filter(({ id }) => id !== 'blocking').map(section),
    ),
  ];
}

const summaryLines = ({ summary }: NextUpdate): string[] => (summary ? [terminalSafe(summary)] : []);

/** Only what is moving or in trouble; `--json` has every row. */
function activityLines(assessment: Assessment, t: Translate): string[] {
  const states = stateLabels(t);
  const healths = healthLabels(t);
  const phases = phaseLabels(t);
  const poolKind = poolKindLabel(assessment.topology, t);
  const operators = assessment.operators.filter(
    ({ state, health }) => state === 'updating' || health !== 'healthy',
  );
  const nodes = assessment.nodes
    .filter(({ isInFlight }) => isInFlight)
    .sort((a, b) => Number(b.phase === 'failed') - Number(a.phase === 'failed'));
  const rest = nodes.slice(MAX_ITEMS).map(({ name }) => name);
  const tables = [
    [
      [t('Cluster Operator'), t('State'), t('Health')],
      ...operators.map(({ name, state, health }) => [name, states[state], healths[health]]),
    ],
    [
      [poolKind, t('Updated'), t('Max unavailable'), ''],
      ...assessment.pools.map(({ name, done, total, maxUnavailable, paused }) => [
        name,
        countText(done, total, t),
        maxUnavailable?.toString() ?? t('Unknown'),
        paused ? t('Paused') : '',
      ]),
    ],
    [
      [t('Node'), poolKind, t('Phase')],
      ...nodes.slice(0, MAX_ITEMS).map(({ name, pool = '', phase }) => [name, pool, phases[phase]]),
    ],
  ];
  return [
    ...tables.flatMap((rows) => (rows.length > 1 ? ['', ...table(rows)] : [])),
    ...(rest.length > 0 ? [terminalSafe(nameList(rest, t))] : []),
  ];
}

function recordLines(assessment: Assessment, t: Translate): string[] {
  const { changeRecord } = assessment;
  const title = changeRecord?.finished ? t('Last update') : t('Change record');
  return sections(
    (heading) => ['', heading],
    [changeRecord ? title : t('Since the baseline'), indent(table(recordFacts(assessment, t)))],
    [t('Left to undo'), indent(undoLines(undoSteps(assessment, t), stepLines, t))],
  );
}

export function textReport(assessment: Assessment, t: Translate, origin?: Origin): string {
  const { findings, nextUpdate, stage, now } = assessment;
  const missing = assessment.missingSources.flatMap(({ text, command }) =>
    command ? [text, `  $ ${command}`] : text,
  );
  const ahead = findings.flatMap((finding) => (finding.isAhead ? findingLines(finding, now, t) : []));
  const lines = [
    terminalSafe(assessment.headline),
    ...indent(table(overviewRows(assessment, t, origin))),
    ...(missing.length > 0 ? ['', ...missing] : []),
    ...findings.flatMap((finding) => (finding.isAhead ? [] : findingLines(finding, now, t))),
    ...sections(reportHeading, [t('Problems expected later in this update'), ahead]),
    ...(stage === 'none' ? [] : activityLines(assessment, t)),
    ...recordLines(assessment, t),
    ...(nextUpdate
      ? [
          '',
          terminalSafe(nextUpdate.headline),
          ...summaryLines(nextUpdate),
          ...indent(table(nextUpdate.durations)),
          ...nextUpdateLines(nextUpdate, true, now, t),
        ]
      : []),
  ];
  return `${lines.join('\n')}\n`;
}

/** The pre-flight check alone. */
export function textCheck(assessment: Assessment, t: Translate, origin?: Origin): string {
  const { nextUpdate, now } = assessment;
  const lines = [
    terminalSafe(checkHeadline(assessment, t)),
    ...(nextUpdate ? summaryLines(nextUpdate) : []),
    ...indent(table([...checkOverviewRows(assessment, t, origin), ...(nextUpdate?.durations ?? [])])),
    ...(nextUpdate ? nextUpdateLines(nextUpdate, false, now, t) : []),
  ];
  return `${lines.join('\n')}\n`;
}
