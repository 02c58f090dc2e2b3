import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { hosted } from '../../../assessment/testing/hosted-clusters';
import { judge } from '../../../assessment/testing/judge';

const troubled = (workers: number, message = 'no replicas') =>
  hosted(atOperator('console', 30, { workers }))
    .operatorSays('console', 'Available=False', { minutes: 30, message })
    .operatorSays('ingress', 'Available=False', { minutes: 30 })
    .operatorSays('monitoring', 'Degraded=True', { minutes: 40 });

it('leads from the operators that have nowhere to run to the NodePool', async () => {
  const { verdict, findings } = await troubled(0).diagnose();
  expect([verdict, findings.map(({ rule }) => rule)]).toEqual(['stuck', ['hosted-without-nodes']]);
  expect(findings[0]!.steps[0]!.text).toContain('NodePool');
});

it("takes the scheduler's word for it where the nodes cannot be read", async () => {
  const unread = (message?: string) => judge(troubled(0, message).without('Node', 'absent'));
  expect((await unread('no nodes available to schedule pods')).problems).toEqual(['hosted-without-nodes']);
  expect((await unread()).problems).not.toContain('hosted-without-nodes');
});

it('says nothing of a cluster with a node', async () => {
  expect((await judge(troubled(1))).problems).not.toContain('hosted-without-nodes');
});
