import type { Assessment } from '../assessment/assess';
import { missingSources } from '../assessment/missing-sources';
import { readinessSentence, verdictSentence } from '../assessment/summary';
import { durationText, nameList } from '../cluster/format';
import type { Resource } from '../cluster/resource';
import { minutesBetween } from '../cluster/time';
import type { Finding, Step } from '../findings/finding';
import type { Readiness } from '../findings/readiness/readiness';
import { isMoving } from '../update/nodes';
import { healthLabels, phaseLabels, scopeLabels, severityLabels, stateLabels } from './labels';
import { overviewRows } from './overview';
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

export const resourceText = ({ kind, name, namespace }: Resource): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

function stepLines({ text, command, url, disruptive }: Step, index: number, { t }: Assessment): string[] {
  const head = `${String(index + 1)}. ${disruptive ? `[${t('Disruptive')}] ` : ''}${text}`;
  // A path in the console is of no use in a terminal.
  const extras = [command && `$ ${command}`, url?.startsWith('http') && url].filter(
    (line) => typeof line === 'string',
  );
  return [head, ...indent(extras, '   ')].map(terminalSafe);
}

function headline({ severity, title, since }: Finding, { now, t }: Assessment): string {
  const age =
    since === undefined
      ? ''
      : ` (${t('for {{time}}', { time: durationText(minutesBetween(since, now), t) })})`;
  return terminalSafe(`[${severityLabels(t)[severity]}] ${title}${age}`);
}

const symptomLines = (finding: Finding, assessment: Assessment): string[] =>
  finding.symptoms.flatMap((symptom) => [
    `- ${headline(symptom, assessment)}`,
    ...indent(symptomLines(symptom, assessment)),
  ]);

function findingLines(finding: Finding, assessment: Assessment): string[] {
  const { t } = assessment;
  const { detail, resources, parts = [], steps, evidence } = finding;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [`${title}:`, ...indent(lines)] : [];
  const objects = resources.slice(0, MAX_ROWS).map((resource) => terminalSafe(resourceText(resource)));
  const more =
    resources.length > MAX_ROWS ? [t('and {{more}} more', { more: resources.length - MAX_ROWS })] : [];
  return [
    '',
    headline(finding, assessment),
    ...indent([
      ...quoted(detail),
      ...parts.flatMap((part) => [
        `- ${terminalSafe(part.title)}`,
        ...indent(part.detail ? safeLines(part.detail) : [], '  | '),
      ]),
      ...section(t('Objects'), [...objects, ...more]),
      ...section(
        t('What to do'),
        steps.flatMap((step, index) => stepLines(step, index, assessment)),
      ),
      ...section(t('Symptoms'), symptomLines(finding, assessment)),
      ...section(t('The cluster says'), parts.length > 0 ? [] : evidence.flatMap(quoted)),
    ]),
  ];
}

function readinessLines(readiness: Readiness, assessment: Assessment): string[] {
  const { t } = assessment;
  const checks = (result: string): string =>
    readiness.checks
      .filter((check) => check.result === result)
      .map(({ label }) => label)
      .join('; ');
  const groups = Object.entries(scopeLabels(t)).flatMap(([scope, label]) => {
    const findings = [
      ...readiness.findings.filter((finding) => finding.scope === scope),
      ...(scope === 'note' ? readiness.reminders : []),
    ];
    return findings.length > 0
      ? ['', `== ${label} ==`, ...findings.flatMap((finding) => findingLines(finding, assessment))]
      : [];
  });
  const lists = [
    [t('Checked'), checks('passed')],
    [t('Could not be checked'), checks('unchecked')],
  ].filter(([, labels]) => labels);
  return ['', readinessSentence(readiness, t), ...indent(table(lists)), ...groups];
}

/** Only what is moving or in trouble; `--json` has every row. */
function activityLines({ update, t }: Assessment): string[] {
  const [states, healths, phases] = [stateLabels(t), healthLabels(t), phaseLabels(t)];
  const operators = update.operators.filter(
    ({ state, health }) => state === 'updating' || health !== 'healthy',
  );
  const nodes = [...update.nodes.filter(({ phase }) => phase === 'failed'), ...update.nodes.filter(isMoving)];
  const rest = nodes.slice(MAX_ROWS).map(({ name }) => name);
  const tables = [
    [
      [t('Operator'), t('State'), t('Health')],
      ...operators.map(({ name, state, health }) => [name, states[state], healths[health]]),
    ],
    [
      [t('Pool'), t('Updated'), t('At once'), ''],
      ...update.pools.map(({ name, done, total, maxUnavailable, paused }) => [
        name,
        t('{{done}} of {{total}}', { done, total }),
        String(maxUnavailable),
        paused ? t('Paused') : '',
      ]),
    ],
    [
      [t('Node'), t('Pool'), t('Phase')],
      ...nodes.slice(0, MAX_ROWS).map(({ name, pool = '', phase }) => [name, pool, phases[phase]]),
    ],
  ];
  return [
    ...tables.flatMap((rows) => (rows.length > 1 ? ['', ...table(rows)] : [])),
    ...(rest.length > 0 ? [terminalSafe(nameList(rest, t))] : []),
  ];
}

export function textReport(assessment: Assessment): string {
  const { findings, readiness, update } = assessment;
  const missing = missingSources(assessment).map(({ text }) => text);
  const lines = [
    terminalSafe(verdictSentence(assessment)),
    ...indent(table(overviewRows(assessment))),
    ...(missing.length > 0 ? ['', ...missing] : []),
    ...findings.flatMap((finding) => findingLines(finding, assessment)),
    ...(update.stage === 'none' ? [] : activityLines(assessment)),
    ...(readiness ? readinessLines(readiness, assessment) : []),
  ];
  return `${lines.join('\n')}\n`;
}
