import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { containing, preflight } from '../testing/judge';

const gated = (acks: Record<string, string> = {}) =>
  idle()
    .edit(
      'ConfigMap',
      'admin-gates',
      (gates) => (gates.data = { 'ack-4.20-sigstore': 'Read this.', 'ack-4.2-old': '' }),
    )
    .edit('ConfigMap', 'admin-acks', (found) => (found.data = acks));

it("gives the key of each open gate of the cluster's own minor version", async () => {
  expect(
    await preflight(gated().versionSays('Upgradeable=False', { reason: 'AdminAckRequired' })),
  ).toMatchObject({
    state: 'ready',
    severity: 'warning',
    rules: ['next-acknowledgement-needed'],
    detail: 'Read this.',
    commands: [containing('{"data":{"ack-4.20-sigstore":"true"}}')],
  });
});

it('is ready once the gate is acknowledged', async () => {
  expect((await preflight(gated({ 'ack-4.20-sigstore': 'true' }))).state).toBe('ready');
});

it("goes by the cluster's word where the gates may not be read", async () => {
  const cluster = gated()
    .without('ConfigMap')
    .versionSays('Upgradeable=False', { reason: 'AdminAckRequired' });
  expect(await preflight(cluster)).toMatchObject({
    state: 'ready',
    severity: 'warning',
    commands: [containing('admin-gates')],
  });
});
