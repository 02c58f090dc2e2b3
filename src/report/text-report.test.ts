import { expect, it } from 'vitest';
import { english } from '../../standalone/english';
import { atWorkers, finished } from '../assessment/testing/clusters';
import { assessScenario } from '../assessment/testing/simulated';
import { assessSaying } from './testing/hostile';
import { textReport } from './text-report';

it('leads with the verdict, then the cause with its objects and commands', async () => {
  const text = textReport(await assessScenario('drain-blocked'), english);
  expect(text).toMatch(/^The update to [\d.]+ is stuck\n/);
  expect(text).toMatch(/\[Danger\] .*ledger[\s\S]*Pod payments\/ledger-0[\s\S]*\$ oc -n payments describe/);
  expect(text).toContain('No estimate until the cause is cleared');
});

it('gives the time left as a range while progressing', async () => {
  expect(textReport(await assessScenario('healthy'), english)).toMatch(
    /Time left +about \d+ minutes \(\d+ to \d+\), around .* UTC/,
  );
});

it('names a migration by its architectures', async () => {
  expect(textReport(await assessScenario('multi-arch'), english)).toContain('x86_64 → multi-architecture');
});

it('keeps what stalls any update apart from what blocks a minor one', async () => {
  expect(textReport(await assessScenario('idle-not-ready'), english)).toMatch(
    /Resolve before you update[\s\S]*budget[\s\S]*Blocks only a minor update[\s\S]*ack-/,
  );
});

it('spells out escapes, and lets no cluster text pose as a line of the report', async () => {
  const text = textReport(await assessSaying('\u001b[2Jgone\u009b1m\u202eevil\rX\n[Danger] forged'), english);
  expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(text).toContain('\\u001b[2Jgone');
  expect(text).not.toMatch(/^\s*\[Danger\] forged/m);
});

it('stays short for a huge message', async () => {
  expect(textReport(await assessSaying('word\n'.repeat(200_000)), english).length).toBeLessThan(10_000);
});

it('sets giving up apart from the numbered steps', async () => {
  const assessment = await assessScenario('drain-blocked');
  const steps = [{ text: 'Withdraw', alternative: true }, { text: 'Fix' }];
  const findings = [{ ...assessment.findings[0]!, steps }];
  expect(textReport({ ...assessment, findings }, english)).toMatch(/1\. Fix\n +Alternatively:\n +- Withdraw/);
});

it('calls an update the last one only once its workers have finished', async () => {
  const titleFor = async (cluster) =>
    textReport(await cluster.assess(), english).match(/^(Last update|Change record)$/gm);
  expect(await titleFor(atWorkers(30).poolSpec('worker', { paused: true }))).toEqual(['Change record']);
  expect(await titleFor(finished(30))).toEqual(['Last update']);
});
