import { expect, it } from 'vitest';
import { idle } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';
import { NEW, OLD } from '../../../assessment/testing/test-cluster';

it('keeps a fresh request from looking idle', async () => {
  expect(await judge(idle().request(NEW))).toMatchObject({
    ...CALM,
    notes: ['release-pending'],
    commands: ['oc adm upgrade --clear'],
  });
});

it('is slow when retrieval drags on', async () => {
  const cluster = idle().request(NEW).versionSays('ReleaseAccepted=Unknown', { minutes: 20 });
  expect(await judge(cluster)).toMatchObject({ verdict: 'slow', problems: ['release-pending'] });
});

it('takes a request that was left in place for none', async () => {
  expect(await judge(idle().request(OLD))).toMatchObject({ verdict: 'idle', all: [] });
});
