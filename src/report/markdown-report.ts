// Titles and details hold cluster text, and no escaping stops every renderer from making a link or
// a mention of it. So all of it goes in code spans and fences, where nothing is interpreted.
import type { Assessment } from '../assessment/assess';
import { missingSources } from '../assessment/missing-sources';
import { readinessSentence, verdictSentence } from '../assessment/summary';
import { allSymptoms, type Finding, type Step } from '../findings/finding';
import { severityLabels } from './labels';
import { overviewRows, utcMinute } from './overview';
import { safeLines, terminalSafe } from './terminal-safe';
import { resourceText } from './text-report';

const MAX_RESOURCES = 20;
const MAX_TEXT = 2000;

const longestBackticks = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

const clipped = (text: string): string => (text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text);

function code(text: string): string {
  const safe = terminalSafe(clipped(text).replace(/\r?\n/g, ' '));
  const ticks = '`'.repeat(longestBackticks(safe) + 1);
  return ticks.length > 1 ? `${ticks} ${safe} ${ticks}` : `\`${safe}\``;
}

// Letters, digits and mild punctuation, with nothing that could be a host name, an issue number or an emoji.
const PLAIN = /^[\p{L}\p{N}][\p{L}\p{N} ,;:.'"()%→/=-]*$/u;
const LINK_LIKE = /\.[\p{L}]|:[^\s\d]|\/\/|^\d+[.)]\s|\d(\.\d+){3}|\b([A-Z]{2,}|[Gg][Hh])-\d/u;

/** As it is where that is provably inert, so that most of a report reads as prose. */
const inline = (text: string): string =>
  text.length <= MAX_TEXT && PLAIN.test(text) && !LINK_LIKE.test(text) ? text : code(text);

function fenced(text: string, indent = ''): string[] {
  const fence = '`'.repeat(Math.max(3, longestBackticks(text) + 1));
  return [fence, ...safeLines(text), fence].map((line) => indent + line);
}

const paragraph = (text: string): string[] =>
  text ? ['', ...(text.includes('\n') ? fenced(clipped(text)) : [inline(text)])] : [];

const stepLines = ({ text, command, url, disruptive }: Step, { t }: Assessment): string[] => [
  `1. ${disruptive ? `**${t('Disruptive')}** ` : ''}${inline(text)}${url?.startsWith('http') ? ` ${code(url)}` : ''}`,
  ...(command ? fenced(command, '   ') : []),
];

function findingLines(finding: Finding, assessment: Assessment): string[] {
  const { t } = assessment;
  const { severity, title, detail, since, resources, parts = [], steps, evidence } = finding;
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', `**${heading}**`, '', ...lines] : [];
  const more =
    resources.length > MAX_RESOURCES
      ? [`- ${t('and {{more}} more', { more: resources.length - MAX_RESOURCES })}`]
      : [];
  return [
    '',
    `### ${severityLabels(t)[severity]}: ${inline(title)}`,
    ...(since === undefined ? [] : ['', t('Since {{time}}', { time: utcMinute(since) })]),
    ...paragraph(detail),
    ...parts.flatMap((part) => ['', `#### ${inline(part.title)}`, ...paragraph(part.detail)]),
    ...section(t('Objects'), [
      ...resources.slice(0, MAX_RESOURCES).map((resource) => `- ${code(resourceText(resource))}`),
      ...more,
    ]),
    ...section(
      t('What to do'),
      steps.flatMap((step) => stepLines(step, assessment)),
    ),
    ...section(
      t('Symptoms'),
      allSymptoms(finding).map((symptom) => `- ${inline(symptom.title)}`),
    ),
    ...section(
      t('The cluster says'),
      evidence.flatMap((text) => fenced(clipped(text))),
    ),
  ];
}

/** For a ticket or a chat. */
export function markdownReport(assessment: Assessment): string {
  const { findings, readiness, t } = assessment;
  const lines = [
    `## ${inline(verdictSentence(assessment))}`,
    '',
    ...overviewRows(assessment).map(([label, value]) => `- **${label}:** ${inline(value)}`),
    ...missingSources(assessment).flatMap(({ text }) => paragraph(text)),
    ...findings.flatMap((finding) => findingLines(finding, assessment)),
    ...(readiness ? ['', `## ${readinessSentence(readiness, t)}`] : []),
    ...[...(readiness?.findings ?? []), ...(readiness?.reminders ?? [])].flatMap((finding) =>
      findingLines(finding, assessment),
    ),
  ];
  return `${lines.join('\n')}\n`;
}
