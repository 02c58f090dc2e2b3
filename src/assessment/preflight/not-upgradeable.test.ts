import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { preflight } from '../testing/judge';
import { condition, object } from '../testing/objects';

it('blocks only a minor update, once, with the remedy for its reason', async () => {
  const said = { reason: 'MissingUpgradeableAnnotation' };
  const cluster = idle()
    .operatorSays('cloud-credential', 'Upgradeable=False', said)
    .versionSays('Upgradeable=False', said);
  expect(await preflight(cluster)).toMatchObject({
    state: 'ready',
    severity: 'warning',
    rules: ['next-not-upgradeable'],
    chain: ['ClusterOperator/cloud-credential'],
    commands: expect.arrayContaining(['oc edit cloudcredential cluster']),
  });
});

it('counts an add-on', async () => {
  const addOn = object('ClusterOperator', 'aro', {
    status: { conditions: [condition('Upgradeable=False')] },
  });
  expect((await preflight(idle().add(addOn))).chain).toEqual(['ClusterOperator/aro']);
});

it("shows any other cause in the cluster's own words", async () => {
  const message = 'not allowed while resource deletions are in progress';
  expect(await preflight(idle().versionSays('Upgradeable=False', { message }))).toMatchObject({
    state: 'ready',
    severity: 'warning',
    detail: message,
  });
});
