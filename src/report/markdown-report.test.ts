import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { english } from '../../standalone/english';
import { assessScenario } from '../assessment/testing/simulated';
import { markdownReport } from './markdown-report';
import { assessSaying } from './testing/hostile';

const render = (markdown: string) => new MarkdownIt({ html: true, linkify: true }).render(markdown);
const outsideCode = (html: string) => html.replace(/<code>[\s\S]*?<\/code>/g, '');

it('has the versions, verdict, progress, and each finding with its objects, steps and evidence', async () => {
  const html = render(markdownReport(await assessScenario('crash-loop'), english));
  expect(html).toMatch(/<h2>The update to [\d.]+ is stuck<\/h2>/);
  expect(html).toMatch(/Version:<\/strong> [\d.]+ → [\d.]+[\s\S]*Progress:<\/strong> \d+%/);
  expect(html).toMatch(
    /<h3>Danger: [\s\S]*<code>ClusterOperator image-registry<\/code>[\s\S]*<pre><code>oc -n [\s\S]*CrashLoopBackOff/,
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
])('keeps %j inside code', async (message) => {
  const html = render(markdownReport(await assessSaying(message), english));
  expect(html).toContain('evil');
  expect(outsideCode(html)).not.toMatch(/evil|<a |<img|@/);
});

it.each(['10.0.0.1', 'GH-12', 'OCPBUGS-345'])(
  'keeps %s, which chats and trackers link, inside code',
  async (word) => {
    const assessment = await assessSaying('');
    const findings = assessment.findings.map((finding) => ({ ...finding, detail: `See ${word}` }));
    const html = render(markdownReport({ ...assessment, findings }, english));
    expect(html).toContain(`<code>See ${word}</code>`);
  },
);
