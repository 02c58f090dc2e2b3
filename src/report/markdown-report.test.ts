import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { english } from '../../standalone/english';
import { asLastKnown } from '../assessment/assess';
import { assessAt, assessScenario, scenario } from '../assessment/testing/simulated';
import { markdownReport } from './markdown-report';
import { assessSaying } from './testing/hostile';

const render = (markdown: string) => new MarkdownIt({ html: true, linkify: true }).render(markdown);
const outsideCode = (html: string) => html.replace(/<code>[\s\S]*?<\/code>/g, '');

it('has the versions, verdict, progress, and each finding with its objects, steps and evidence', async () => {
  const html = render(markdownReport(await assessScenario('crash-loop'), english));
  expect(html).toMatch(/<h2>The update to [\d.]+ is stuck<\/h2>/);
  expect(html).toMatch(/Version:<\/strong> [\d.]+ → [\d.]+[\s\S]*Progress:<\/strong> \d+%/);
  expect(html).toMatch(
    /<h3>Danger: [\s\S]*ClusterOperator <code>image-registry<\/code>[\s\S]*<pre><code>oc -n [\s\S]*CrashLoopBackOff/,
  );
});

it.each([
  '[click](https://evil.example) ![](https://evil.example/x.png)',
  '<img src=x onerror=evil()> <script>evil()</script>',
  'ping @evil and #123 at www.evil.example',
  'see evil.example',
  'a ` evil `` b ``` evil',
  'one\n```\n# evil\n````\n[evil]: https://evil.example',
  'one\r# evil\u2028# evil',
])('keeps %j inert', async (message) => {
  const html = render(markdownReport(await assessSaying(message), english));
  expect(html).toContain('evil');
  expect(outsideCode(html)).not.toMatch(/evil\.example|<(a|img|script|h1)\b|[@`#]/);
});

const withDetail = async (detail: string) => {
  const assessment = await assessSaying('');
  const findings = assessment.findings.map((finding) => ({ ...finding, title: detail, detail }));
  return render(markdownReport({ ...assessment, findings }, english));
};

it.each(['10.0.0.1', 'GH-12', 'OCPBUGS-345', 'evil.example', '@evil', '#123', ':smile:', 'a_b_c'])(
  'puts %s, which chats and trackers interpret, in code, and leaves the sentence around it prose',
  async (word) =>
    expect(await withDetail(`See (${word}), twice.`)).toMatch(
      /<p>See \(<code>[^ ]+<\/code>:?\), twice\.<\/p>/,
    ),
);

it.each([
  '[a](//x) ![b](y) <b>c</b> **d** ~~e~~ &lt; \\',
  'one\n===\n- two\n1. three\n    four\n> five\n```',
])('makes no markup of %j in a sentence', async (detail) => {
  const tags = (html: string) => html.replace(/<\/?code>/g, '').match(/<\w+/g);
  expect(tags(await withDetail(detail))).toEqual(tags(await withDetail('Plain')));
});

it("quotes each symptom's message", async () => {
  const assessment = await assessScenario('node-not-back');
  const [message] = assessment.findings[0]!.symptoms.flatMap(({ evidence }) => evidence);
  expect(markdownReport(assessment, english).split('**Symptoms**')[1]).toContain(message!.split('\n')[0]);
});

it('names its cluster, its source and time, and an outage, in which it promises no time', async () => {
  const assessment = await assessScenario('healthy');
  const outage = { cause: 'unreachable', ageMs: 300_000 } as const;
  const markdown = markdownReport(asLastKnown(assessment, english), english, {
    type: 'console',
    name: 'console.example.com',
    outage,
  });
  expect(markdown).toContain(assessment.cluster.id);
  expect(markdown).toMatch(/has not answered for 5 minutes[\s\S]*`console.example.com`[\s\S]*\d\d:\d\d UTC/);
  expect(markdown).not.toContain('around');
});

it('is a change record after the end', async () => {
  const { simulation } = scenario('healthy');
  const markdown = markdownReport(await assessAt(simulation, simulation.milestones.finished! + 5), english);
  expect(markdown).toMatch(
    /## Change record[\s\S]*workers included:\*\* [\d :-]+ UTC, \d+ minutes after the update began[\s\S]*Kubelet Unknown → v1/,
  );
});
