import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';

function accepted(entry: object) {
  const cluster = atOperator('dns', 5);
  Object.assign(cluster.get('ClusterVersion', 'version').status!.history![0]!, entry);
  return cluster;
}

it.each([
  [{ acceptedRisks: 'Forced through blocking failures: overrides' }, 'forced'],
  [{ verified: false }, 'not verified'],
  [{ acceptedRisks: 'Update is not recommended' }, 'known risks'],
])('states %j as a fact', async (entry, words) => {
  expect(await judge(accepted(entry))).toMatchObject({
    ...CALM,
    notes: ['checks-waived'],
    title: containing(words),
  });
});

it('says nothing of an ordinary update, or of Upgradeable=False during one', async () => {
  expect((await judge(accepted({}).versionSays('Upgradeable=False'))).all).toEqual([]);
});
