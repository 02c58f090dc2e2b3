import { expect, it } from 'vitest';
import { idle } from '../../../assessment/testing/clusters';
import { containing, preflight } from '../../../assessment/testing/judge';
import { object } from '../../../assessment/testing/objects';

const IMAGE = 'example.com/hotfix@sha256:1';

function pinned({ isMarked = true, hasSource = true } = {}) {
  const source = ['00-worker', '99-chrony', '99-hotfix'].map((name) => ({ name }));
  return idle()
    .poolSpec('worker', { configuration: { name: 'rendered-worker-old', source } })
    .add(
      ...['00-worker', ...(hasSource ? ['99-hotfix'] : [])].map((name) =>
        object('MachineConfig', name, { spec: { osImageURL: IMAGE } }),
      ),
    )
    .edit('MachineConfig', 'rendered-worker-old', (rendered) => {
      rendered.spec = { osImageURL: IMAGE };
      if (isMarked)
        rendered.metadata.annotations!['machineconfiguration.openshift.io/os-image-url-overridden'] = 'true';
    });
}

it.each([true, false])('names the MachineConfig that pins an OS image (marked: %s)', async (isMarked) => {
  expect(await preflight(pinned({ isMarked }))).toMatchObject({
    state: 'blocked',
    rules: ['next-os-image-pinned'],
    chain: ['MachineConfig/99-hotfix', 'MachineConfigPool/worker'],
    disruptive: [containing('reboots')],
  });
});

it("names the pool where the pin itself was not read, and never the platform's own image", async () => {
  expect((await preflight(pinned({ hasSource: false }))).chain).toEqual(['MachineConfigPool/worker']);
  expect((await preflight(pinned({ hasSource: false, isMarked: false }))).state).toBe('ready');
});

it('does not rule out a pin without the MachineConfigs', async () => {
  expect((await preflight(idle().without('MachineConfig'))).unchecked).toEqual(['next-os-image-pinned']);
});

const KERNEL = '5.14.0-570.52.1.el9_6.x86_64';

const withModule = (kernelMappings: object[], selector = { 'kubernetes.io/hostname': 'worker-0' }) =>
  idle()
    .edit('Node', 'worker-0', ({ metadata, status }) => {
      metadata.labels!['kubernetes.io/hostname'] = 'worker-0';
      status!.nodeInfo = { kernelVersion: KERNEL };
    })
    .add(
      object('Module', 'drivers/nic', {
        spec: { selector, moduleLoader: { container: { kernelMappings } } },
      }),
    );

it.each([
  { literal: KERNEL, build: {} },
  { regexp: String.raw`^5\.14\.0-570\.52\..+$`, build: {} },
  { regexp: '^.+$', containerImage: 'example.com/nic:1' },
])('blocks on a kernel module with only the mapping %j', async (mapping) => {
  expect(await preflight(withModule([mapping]))).toMatchObject({
    state: 'blocked',
    rules: ['next-kernel-module'],
    detail: containing(KERNEL),
    commands: ['oc -n drivers describe modules.kmm.sigs.x-k8s.io/nic'],
  });
});

it.each([
  { regexp: '^.+$', build: {} },
  { regexp: String.raw`^.+\.x86_64$`, containerImage: 'example.com/nic:${KERNEL_FULL_VERSION}' },
  { literal: '5.14.0-570.60.1.el9_6.x86_64' },
])('does not block on one that also has %j', async (mapping) => {
  expect((await preflight(withModule([{ literal: KERNEL }, mapping]))).state).toBe('ready');
});

it('leaves out a kernel module that is on no node', async () => {
  expect(
    (await preflight(withModule([{ literal: KERNEL }], { 'kubernetes.io/hostname': 'gone' }))).rules,
  ).toEqual([]);
});

it.each(['absent', 'forbidden'] as const)(
  'misses Modules that are %s only where their Operator is installed',
  async (state) => {
    const cluster = idle().without('Module', state);
    expect((await preflight(cluster)).checks).toContainEqual(
      expect.objectContaining({ id: 'next-kernel-module', state: 'not-applicable' }),
    );
    cluster.add(object('ClusterServiceVersion', 'openshift-kmm/kernel-module-management.v2.4.0'));
    expect((await preflight(cluster)).unchecked).toEqual(['next-kernel-module']);
  },
);

it('notes before a minor update a kernel module that follows only one RHEL version', async () => {
  const cluster = withModule([{ regexp: String.raw`^.*el9_6\.x86_64$`, build: {} }]);
  expect((await preflight(cluster)).rules).toEqual([]);
  expect((await preflight(cluster, { target: '4.21.3' })).all).toContainEqual(
    expect.objectContaining({ rule: 'next-kernel-module', severity: 'info' }),
  );
});

it("rules out a pin without the MachineConfigs where a pool has only the platform's", async () => {
  const cluster = idle().without('MachineConfig');
  for (const pool of ['master', 'worker']) {
    const source = [`00-${pool}`, `99-${pool}-ssh`, `99-${pool}-generated-registries`].map((name) => ({
      name,
    }));
    cluster.poolSpec(pool, { configuration: { name: `rendered-${pool}-old`, source } });
  }
  expect((await preflight(cluster)).state).toBe('ready');
});
