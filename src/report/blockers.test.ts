import { expect, it } from 'vitest';
import { english } from '../../standalone/english';
import { partOfNamespace } from '../assessment/finding-parts';
import { idle } from '../assessment/testing/clusters';
import { budget, pod } from '../assessment/testing/objects';
import { markdownCheck } from './markdown-report';
import { textCheck } from './text-report';

const numbers = (count: number) => Array.from({ length: count }, (_, index) => index);

/** Ten budgets that block in each namespace, and a cordoned node. */
const withBudgets = (count: number) =>
  idle()
    .cordoned('worker-2', 600)
    .add(
      ...numbers(count).flatMap((index) => {
        const id = `team-${Math.floor(index / 10)}/app${index}`;
        return [budget(id, { needs: 1, of: 1 }), pod(`${id}-1`, { owner: 'ReplicaSet/a', node: 'worker-0' })];
      }),
    );

it('leads with the count, then the cluster-wide blockers, and gives each of 500 alike one line', async () => {
  const assessment = await withBudgets(500).assess();
  const text = textCheck(assessment, english);
  expect(text.split('\n')[1]).toBe('Blockers: 501. Cluster-wide: 1. Namespaces affected: 50.');
  expect(text.match(/^-- .* --$/gm)).toEqual([
    '-- Cluster-wide --',
    ...numbers(50).map((index) => `-- Namespace team-${index} --`),
  ]);
  expect(text.match(/ID for --accept: team-/g)).toHaveLength(500);
  expect(text).toMatch(
    /== Resolve before[\s\S]*== Checks ==\n {2}Failed .*\n {2}Passed .*\n {2}Not applicable .*\n\n/,
  );
  for (const report of [text, markdownCheck(assessment, english)]) {
    expect(report.match(/app\d+ will block/g)).toHaveLength(500);
    expect(report.split('\n').length).toBeLessThan(850);
  }
});

it("has the steps of every blocker in one namespace's part", async () => {
  const assessment = await withBudgets(20).assess();
  const nextUpdate = partOfNamespace(assessment.nextUpdate, 'team-1', english);
  const text = markdownCheck({ ...assessment, nextUpdate }, english);
  expect(text.match(/oc -n team-1 describe/g)).toHaveLength(10);
  expect(text).not.toMatch(/team-0|worker-2/);
});

it.each([1, 12])('names every pod that a title only counts, in %i namespaces', async (namespaces) => {
  const ids = numbers(30 * namespaces).map((index) => `lab-${index % namespaces}/job${index}x`);
  const assessment = await idle()
    .add(...ids.map((id) => pod(id, { node: 'worker-0' })))
    .assess();
  for (const report of [textCheck(assessment, english), markdownCheck(assessment, english)])
    expect(new Set(report.match(/job\d+x/g)).size).toBe(ids.length);
});

it("keeps a namespace's name as text", async () => {
  const assessment = await idle()
    .add(pod('\u001b[2J[x](y)/job', { node: 'worker-0' }))
    .assess();
  expect(textCheck(assessment, english)).toContain('-- Namespace \\u001b[2J[x](y) --');
  expect(markdownCheck(assessment, english)).toContain('### Namespace `\\u001b[2J[x](y`)');
});
