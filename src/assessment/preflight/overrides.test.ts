import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { containing, preflight } from '../testing/judge';

it('stands in the way of any update, once', async () => {
  const cluster = idle()
    .versionSpec({
      overrides: [
        { kind: 'Deployment', namespace: 'openshift-dns-operator', name: 'dns-operator', unmanaged: true },
      ],
    })
    .versionSays('Upgradeable=False', { reason: 'ClusterVersionOverridesSet' });
  expect(await preflight(cluster)).toMatchObject({
    state: 'blocked',
    rules: ['next-overrides-set'],
    chain: ['ClusterVersion/version', 'Deployment/dns-operator'],
    disruptive: [containing('/spec/overrides')],
  });
});
