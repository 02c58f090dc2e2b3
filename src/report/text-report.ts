import type { Assessment, Step } from '../assessment/assess';
import { splitSteps, withoutRepeats } from '../assessment/finding-parts';
import { healthLabels, phaseLabels, poolKindLabel, severityLabels, stateLabels } from '../assessment/labels';
import type { NextUpdate, NextUpdateFinding } from '../assessment/preflight/next-update';
import type { ShownFinding } from '../assessment/shown-finding';
import { checkNote, countText, qualifiedName } from '../assessment/wording';
import type { Origin } from '../cluster/origin';
import { durationText, nameList } from '../shared/format';
import { minutesBetween } from '../shared/time';
import type { Translate } from '../shared/translate';
import { changeRecord } from './change-record';
import { checkHeadline, checkOverviewRows, overviewRows } from './overview';
import { safeLines, terminalSafe } from './terminal-safe';

const MAX_ROWS = 20;
const MAX_TEXT = 600;
const MAX_LINES = 8;

const indent = (lines: string[], by = '  '): string[] => lines.map((line) => by + line);

/** Later lines are marked, so that cluster text cannot pass for a line of the report. */
function quoted(text: string): string[] {
  const lines = safeLines(text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text);
  const kept = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), '…'] : lines;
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
  const extras = [command && `$ ${command}`, url?.startsWith('http') && url].filter(
    (line) => typeof line === 'string',
  );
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
  const { detail, resources, parts, steps, evidence } = finding;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [`${title}:`, ...indent(lines)] : [];
  const { numbered, alternatives } = splitSteps(steps);
  const objects = resources
    .slice(0, MAX_ROWS)
    .map((resource) => terminalSafe(`${resource.kind} ${qualifiedName(resource)}`));
  const more = resources.length > MAX_ROWS ? [t('{{more}} more', { more: resources.length - MAX_ROWS })] : [];
  return [
    '',
    headline(finding, now, t),
    ...indent([
      ...quoted(detail),
      ...parts.flatMap((part) => [
        `- ${terminalSafe(part.title)}`,
        ...indent(part.detail ? safeLines(part.detail) : [], '  | '),
      ]),
      ...section(t('Objects'), [...objects, ...more]),
      ...section(
        t('What to do'),
        numbered.flatMap((step, index) => stepLines(step, `${index + 1}.`, t)),
      ),
      ...section(
        t('Alternatively'),
        alternatives.flatMap((step) => stepLines(step, '-', t)),
      ),
      ...section(t('Symptoms'), symptomLines(finding, now, t)),
      ...section(t('Messages from the cluster'), parts.length > 0 ? [] : evidence.flatMap(quoted)),
    ]),
  ];
}

const findingGroup = (title: string, findings: ShownFinding[], now: number, t: Translate): string[] =>
  findings.length > 0 ? ['', `== ${title} ==`, ...findings.flatMap((one) => findingLines(one, now, t))] : [];

const acceptLine = ({ id, cannotBeAccepted }: NextUpdateFinding, t: Translate): string =>
  cannotBeAccepted
    ? t('An update cannot succeed while this holds, so --accept does not waive it.')
    : t('ID for --accept: {{id}}', { id });

function nextUpdateLines(nextUpdate: NextUpdate, now: number, t: Translate): string[] {
  const { checks, drains, groups, gapSteps } = nextUpdate;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', `== ${title} ==`, ...lines] : [];
  const drainRows = drains
    .slice(0, MAX_ROWS)
    .flatMap(({ name, problems }) => problems.map((text, index) => [index === 0 ? name : '', text]));
  const more = drains.length - MAX_ROWS;
  return [
    ...section(
      t('Checks'),
      indent(table(checks.map((check) => [check.result, check.label, checkNote(check, t)]))),
    ),
    ...section(
      t('Drain forecast'),
      indent([...table(drainRows), ...(more > 0 ? [t('{{more}} more', { more })] : [])]),
    ),
    ...groups.flatMap(({ id, title, findings }) =>
      section(
        title,
        findings.flatMap((finding) => [
          ...findingLines(finding, now, t),
          ...(id === 'blocking' ? [terminalSafe(`  ${acceptLine(finding, t)}`)] : []),
        ]),
      ),
    ),
    ...section(t('How to complete the check'), indent(gapSteps.flatMap((step) => stepLines(step, '-', t)))),
  ];
}

/** Only what is moving or in trouble; `--json` has every row. */
function activityLines(assessment: Assessment, t: Translate): string[] {
  const [states, healths, phases] = [stateLabels(t), healthLabels(t), phaseLabels(t)];
  const poolKind = poolKindLabel(assessment.topology, t);
  const operators = assessment.operators.filter(
    ({ state, health }) => state === 'updating' || health !== 'healthy',
  );
  const nodes = assessment.nodes
    .filter(({ isInFlight }) => isInFlight)
    .sort((a, b) => Number(b.phase === 'failed') - Number(a.phase === 'failed'));
  const rest = nodes.slice(MAX_ROWS).map(({ name }) => name);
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
      ...nodes.slice(0, MAX_ROWS).map(({ name, pool = '', phase }) => [name, pool, phases[phase]]),
    ],
  ];
  return [
    ...tables.flatMap((rows) => (rows.length > 1 ? ['', ...table(rows)] : [])),
    ...(rest.length > 0 ? [terminalSafe(nameList(rest, t))] : []),
  ];
}

export function textReport(assessment: Assessment, t: Translate, origin?: Origin): string {
  const { findings, nextUpdate, stage, now } = assessment;
  const missing = assessment.missingSources.flatMap(({ text, command }) =>
    command ? [text, `  $ ${command}`] : text,
  );
  const record = stage === 'none' && assessment.lastUpdate;
  const lines = [
    terminalSafe(assessment.headline),
    ...indent(table(overviewRows(assessment, t, origin))),
    ...(missing.length > 0 ? ['', ...missing] : []),
    ...findings.filter(({ isAhead }) => !isAhead).flatMap((finding) => findingLines(finding, now, t)),
    ...findingGroup(
      t('Problems expected later in this update'),
      findings.filter(({ isAhead }) => isAhead),
      now,
      t,
    ),
    ...(stage === 'none' ? [] : activityLines(assessment, t)),
    ...(record ? ['', t('Last update'), ...indent(table(changeRecord(record, t)))] : []),
    ...(nextUpdate
      ? [
          '',
          terminalSafe(nextUpdate.headline),
          ...indent(table(nextUpdate.durations)),
          ...nextUpdateLines(withoutRepeats(nextUpdate), now, t),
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
    ...indent(table([...checkOverviewRows(assessment, t, origin), ...(nextUpdate?.durations ?? [])])),
    ...(nextUpdate ? nextUpdateLines(nextUpdate, now, t) : []),
  ];
  return `${lines.join('\n')}\n`;
}
