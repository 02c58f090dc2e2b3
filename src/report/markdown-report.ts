// Titles and details hold cluster text, and no escaping stops every renderer from making a link or
// a mention of it. So all of it goes in code spans and fences, where nothing is interpreted.
import type { Assessment, Step } from '../assessment/assess';
import { splitSteps, symptomsOf } from '../assessment/finding-parts';
import { severityLabels } from '../assessment/labels';
import type { ShownFinding } from '../assessment/shown-finding';
import type { Translate } from '../cluster/translate';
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

const stepLines = ({ text, command, url, disruptive }: Step, marker: string, t: Translate): string[] => [
  `${marker} ${disruptive ? `**${t('Disruptive')}** ` : ''}${inline(text)}${url?.startsWith('http') ? ` ${code(url)}` : ''}`,
  ...(command ? fenced(command, '   ') : []),
];

function findingLines(finding: ShownFinding, t: Translate): string[] {
  const { severity, title, detail, since, resources, parts, steps, evidence } = finding;
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', `**${heading}**`, '', ...lines] : [];
  const { numbered, alternatives } = splitSteps(steps);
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
      numbered.flatMap((step) => stepLines(step, '1.', t)),
    ),
    ...section(
      t('Alternatively'),
      alternatives.flatMap((step) => stepLines(step, '-', t)),
    ),
    ...section(
      t('Symptoms'),
      symptomsOf(finding).map((symptom) => `- ${inline(symptom.title)}`),
    ),
    ...section(
      t('The cluster says'),
      evidence.flatMap((text) => fenced(clipped(text))),
    ),
  ];
}

/** For a ticket or a chat. */
export function markdownReport(assessment: Assessment, t: Translate): string {
  const { headline, findings, missingSources, nextUpdate } = assessment;
  const linesOf = (list: ShownFinding[]): string[] => list.flatMap((finding) => findingLines(finding, t));
  const ahead = findings.filter(({ isAhead }) => isAhead);
  const lines = [
    `## ${inline(headline)}`,
    '',
    ...overviewRows(assessment, t).map(([label, value]) => `- **${label}:** ${inline(value)}`),
    ...missingSources.flatMap(({ text }) => paragraph(text)),
    ...linesOf(findings.filter(({ isAhead }) => !isAhead)),
    ...(ahead.length > 0 ? ['', `## ${t('What lies ahead')}`, ...linesOf(ahead)] : []),
    ...(nextUpdate ? ['', `## ${nextUpdate.headline}`] : []),
    ...linesOf(nextUpdate?.groups.flatMap((group) => group.findings) ?? []),
  ];
  return `${lines.join('\n')}\n`;
}
