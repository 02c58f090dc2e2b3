import { expect, it } from 'vitest';
import { english } from '../../standalone/english';
import { assessScenario } from '../assessment/testing/simulated';
import { markdownReport } from './markdown-report';
import { textReport } from './text-report';
import { toReport } from './update-report';

it('gives no progress for a request that the cluster refused, except in JSON', async () => {
  const assessment = await assessScenario('refused-release');
  expect(toReport(assessment)).toMatchObject({ stage: 'release', percent: 0 });
  for (const report of [textReport, markdownReport])
    expect(report(assessment, english)).not.toMatch(/Progress\b|\d%/);
});
