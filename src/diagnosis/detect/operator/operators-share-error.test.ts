import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';

const denied = (minutes: number, ...webhooks: string[]) =>
  ['console', 'insights'].reduce(
    (cluster, name, index) =>
      cluster.operatorSays(name, 'Degraded=True', {
        minutes,
        message: `admission webhook "${webhooks[index]}" denied the request`,
      }),
    atOperator('console', minutes),
  );

it('is one finding for the operators that one webhook denies', async () => {
  expect(await judge(denied(40, 'a.example.com', 'a.example.com'))).toMatchObject({
    verdict: 'stuck',
    problems: ['operators-share-error'],
    detail: containing('a.example.com'),
  });
});

it('keeps two webhooks apart, and is calm at first', async () => {
  expect((await judge(denied(40, 'a.example.com', 'b.example.com'))).problems).toHaveLength(2);
  expect(await judge(denied(5, 'a.example.com', 'a.example.com'))).toMatchObject(CALM);
});
