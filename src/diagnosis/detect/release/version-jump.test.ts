import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';

const comingFrom = (version: string) =>
  atOperator('dns', 10).edit(
    'ClusterVersion',
    'version',
    ({ status }) => (status!.history![1]!.version = version),
  );

it.each([
  ['4.21.3', 'older'],
  ['4.18.9', 'skips a minor'],
])('states the jump from %s, and leads a failure with it', async (version, words) => {
  const cluster = comingFrom(version);
  expect(await judge(cluster)).toMatchObject({ ...CALM, notes: ['version-jump'] });
  const message = 'Could not update role "a/b" (5 of 950): the object is invalid';
  cluster.versionSays('Failing=True', { minutes: 9, reason: 'UpdatePayloadResourceInvalid', message });
  expect(await judge(cluster)).toMatchObject({ problems: ['manifest-rejected'], detail: containing(words) });
});
