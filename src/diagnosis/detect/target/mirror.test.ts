import { expect, it } from 'vitest';
import { idle, withOffers } from '../../../assessment/testing/clusters';
import { containing, preflight } from '../../../assessment/testing/judge';
import { object } from '../../../assessment/testing/objects';
import { NEW, OLD, release } from '../../../assessment/testing/test-cluster';

function signature(version: string) {
  const found = object('ConfigMap', `openshift-config-managed/release-${version}`, {
    binaryData: { [`sha256-${version}-1`]: '' },
  });
  found.metadata.labels = { 'release.openshift.io/verification-signatures': '' };
  return found;
}

const mirror = (source: string, to = 'mirror.example.net/ocp') =>
  object('ImageDigestMirrorSet', 'release', { spec: { imageDigestMirrors: [{ source, mirrors: [to] }] } });
const ownService = () => withOffers().versionSpec({ upstream: 'https://updates.example.net/graph' });
const mirrored = () => ownService().add(mirror('example.com/release'), signature(OLD));
const target = { target: NEW };

it("blocks without the target's signature", async () => {
  expect(await preflight(mirrored(), target)).toMatchObject({
    state: 'blocked',
    rules: ['next-signature-missing'],
    detail: containing(release(NEW).image),
  });
});

it('passes with that signature, with a signature store, and on a connected cluster with a mirror', async () => {
  const store = mirrored().versionSpec({ signatureStores: [{}] });
  for (const cluster of [mirrored().add(signature(NEW)), store, withOffers().add(mirror('example.org'))])
    expect(await preflight(cluster, target)).toMatchObject({ state: 'ready', rules: [] });
});

it('knows without the image that a cluster with only past signatures lacks it', async () => {
  const cluster = idle()
    .versionSays('RetrievedUpdates=False', { reason: 'RemoteFailed' })
    .add(mirror('example.com'), signature(OLD));
  expect((await preflight(cluster, target)).failed).toEqual(['next-signature-missing']);
  expect((await preflight(cluster.add(signature(NEW)), target)).unchecked).toContain(
    'next-signature-missing',
  );
});

it('judges the signature without the mirrors, and passes nothing that was not read', async () => {
  expect(await preflight(mirrored().without('ImageDigestMirrorSet'), target)).toMatchObject({
    failed: ['next-signature-missing'],
    unchecked: ['next-mirror-missing'],
  });
  for (const cluster of [mirrored().without('ConfigMap'), ownService().without('ImageDigestMirrorSet')])
    expect((await preflight(cluster, target)).unchecked).toContain('next-signature-missing');
});

it.each([
  ['example.com/content', 'mirror.example.net/ocp', 'blocked'],
  ['example.com/rel', 'mirror.example.net/ocp', 'blocked'],
  ['example.com', 'mirror.example.net/ocp', 'ready'],
  ['*.com', 'mirror.example.net/ocp', 'ready'],
  ['quay.io/content', 'example.com/content', 'ready'],
])('with a mirror of %s at %s is %s', async (source, to, state) => {
  expect((await preflight(ownService().add(mirror(source, to), signature(NEW)), target)).state).toBe(state);
});

it('needs a mirror for the components too, and goes by the current release where the target is not on offer', async () => {
  const cluster = idle()
    .versionSays('RetrievedUpdates=False', { reason: 'RemoteFailed' })
    .add(mirror('quay.io/other', 'quay.io/acme/other'))
    .edit('Deployment', 'machine-config-operator', ({ spec }) => {
      spec.template = { spec: { containers: [{ name: 'main', image: 'quay.io/ocp/art-dev@sha256:1' }] } };
    });
  const { all } = await preflight(cluster, target);
  expect(all.flatMap(({ rule, title }) => (rule === 'next-mirror-missing' ? title : []))).toEqual([
    'No mirror is set for example.com/release',
    'No mirror is set for quay.io/ocp/art-dev',
  ]);
});

it('takes a cluster with no channel for disconnected only if the platform itself is mirrored', async () => {
  const failed = async (source) =>
    (
      await preflight(
        idle().versionSays('RetrievedUpdates=False', { reason: 'NoChannel' }).add(mirror(source)),
        target,
      )
    ).failed;
  expect(await failed('example.org/add-ons')).toEqual([]);
  expect(await failed('example.com')).toEqual(['next-signature-missing']);
});
