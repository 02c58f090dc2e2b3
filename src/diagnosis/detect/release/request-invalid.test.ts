import { expect, it } from 'vitest';
import { atOperator, idle } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';

const invalid = { message: 'when image is empty the update must be an available update' };
const desiredUpdate = { version: '4.20.99' };

it("is stuck, in the cluster's words", async () => {
  expect(
    await judge(idle().versionSpec({ desiredUpdate }).versionSays('Invalid=True', invalid)),
  ).toMatchObject({
    verdict: 'stuck',
    problems: ['request-invalid'],
    notes: [],
    title: containing('4.20.99'),
    detail: containing(invalid.message),
  });
});

it('leaves the verdict of a running update alone', async () => {
  const cluster = atOperator('dns', 5).versionSpec({ desiredUpdate }).versionSays('Invalid=True', invalid);
  expect(await judge(cluster)).toMatchObject({ verdict: 'progressing', problems: ['request-invalid'] });
});
