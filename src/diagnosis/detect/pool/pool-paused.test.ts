import { expect, it } from 'vitest';
import { atWorkers, names } from '../../../assessment/testing/clusters';
import { CALM, containing, judge, preflight } from '../../../assessment/testing/judge';

const paused = (minutes: number) => atWorkers(minutes).poolSpec('worker', { paused: true });

it('is paused, never stuck, however long it lasts', async () => {
  expect(await judge(paused(5000))).toMatchObject({
    verdict: 'paused',
    problems: [],
    title: 'MachineConfigPool worker is paused',
    detail: containing('3 nodes'),
    disruptive: [containing('"paused":false')],
  });
});

it('is still progressing while a node that had begun carries on', async () => {
  expect(await judge(paused(6).rebooting('worker-0', 2))).toMatchObject({ ...CALM, notes: ['pool-paused'] });
});

it('does not blame a cordon in a paused pool', async () => {
  expect(await judge(paused(60).cordoned('worker-1', 600))).toMatchObject({
    verdict: 'paused',
    problems: [],
  });
});

/** The control plane is at 4.20, and the workers are paused with that kubelet. */
function pausedWith(kubeletVersion: string, channel?: string, version = '4.20.11') {
  const cluster = paused(60).versionSpec({ channel });
  const { spec, status } = cluster.get('ClusterVersion', 'version');
  spec.desiredUpdate.version = status.desired.version = status.history[0].version = version;
  for (const pool of ['master', 'worker'])
    cluster.get('MachineConfig', `rendered-${pool}-new`).metadata.annotations = {
      'machineconfiguration.openshift.io/release-image-version': version,
    };
  for (const name of names('worker', 3)) cluster.get('Node', name).status.nodeInfo = { kubeletVersion };
  return cluster;
}

it.each(['eus-4.22', 'stable-4.22', undefined])(
  'says to stay paused at the midpoint, with channel %s',
  async (channel) => {
    const cluster = pausedWith('v1.33.6', channel, '4.21.3');
    expect(await judge(cluster)).toMatchObject({
      verdict: 'paused',
      detail: containing('midpoint of a control-plane-only'),
      disruptive: [],
    });
    expect((await cluster.diagnose()).findings[0].steps[1].text).toContain('update dialog resumes');
    expect(await preflight(cluster, { target: '4.22.1' })).toMatchObject({ failed: [], disruptive: [] });
  },
);

it.each([
  ['after the second minor update', 'v1.33.6', 'eus-4.22', '4.22.1'],
  ['when the channel goes no further', 'v1.33.6', 'stable-4.21', '4.21.3'],
  ['when the kubelets could not follow a second minor update', 'v1.34.2', 'stable-4.23', '4.22.1'],
])('says to resume %s', async (_, kubelet, channel, version) => {
  expect((await judge(pausedWith(kubelet, channel, version))).disruptive).toEqual([
    containing('"paused":false'),
  ]);
});

it('takes one paused pool among several for a canary update', async () => {
  const cluster = paused(60).addPool('canary').addNode('canary-0');
  expect((await judge(cluster)).all.map(({ detail }) => detail)).toContainEqual(containing('canary update'));
});
