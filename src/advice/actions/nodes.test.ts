import { describe, expect, it } from 'vitest';
import { atMasters, atOperator, atWorkers, idle } from '../../assessment/testing/clusters';
import { containing, judge, preflight } from '../../assessment/testing/judge';
import { budget, certificateRequest, object, operatorPod, pod } from '../../assessment/testing/objects';
import type { TestCluster } from '../../assessment/testing/test-cluster';

const NO_ARGUMENTS = 'unexpected on-disk state: missing expected kernel arguments: [audit=1 nosmt]';
const needsReboot = (node = 'master-0') => atMasters(30).failed(node, NO_ARGUMENTS, 20);
const failureIn = async (cluster: TestCluster) =>
  (await judge(cluster)).all.find(({ rule }) => rule === 'node-failed')!;

function shaped(cluster: TestCluster, controlPlaneTopology: string, ...gone: string[]) {
  for (const name of gone) cluster.objects.splice(cluster.objects.indexOf(cluster.get('Node', name)), 1);
  cluster.get('MachineConfigPool', 'master').status!.machineCount! -= gone.length;
  return cluster.edit('Infrastructure', 'cluster', (found) => (found.status = { controlPlaneTopology }));
}

const twoNodes = (cluster: TestCluster) => shaped(cluster, 'DualReplica', 'master-2');
const withArbiter = (cluster: TestCluster) =>
  shaped(cluster, 'HighlyAvailableArbiter', 'master-2').addPool('arbiter').addNode('arbiter-0');
const etcdSays = (state: string, message: string) =>
  needsReboot().operatorSays('etcd', state, { minutes: 5, message });

describe('a reboot', () => {
  it('comes after a drain, and ends with an uncordon', async () => {
    expect((await failureIn(needsReboot())).commands.slice(-4)).toEqual([
      containing('rpm-ostree kargs --append-if-missing=audit=1 --append-if-missing=nosmt'),
      'oc adm drain node/master-0 --ignore-daemonsets --delete-emptydir-data',
      'oc debug node/master-0 -- chroot /host systemctl reboot',
      'oc adm uncordon master-0',
    ]);
  });

  it('of a single node has no drain, and says that the cluster goes down', async () => {
    const { commands, advice } = await failureIn(
      shaped(needsReboot(), 'SingleReplica', 'master-1', 'master-2'),
    );
    expect(commands.join()).not.toMatch(/drain|uncordon/);
    expect(commands.at(-1)).toContain('systemctl reboot');
    expect(advice).toContain('whole cluster is down');
  });

  it.each(
    Object.entries({
      'of a worker while a control plane node is down': () => needsReboot('worker-0').down('master-2', 10),
      'of one of two nodes with fencing': () => twoNodes(needsReboot()),
      'beside an arbiter': () => withArbiter(needsReboot()),
      'of the node whose member is unhealthy': () => etcdSays('Degraded=True', 'master-0 is unhealthy'),
    }),
  )('is offered %s', async (_name, cluster) => {
    expect((await failureIn(cluster())).offered).toContain('reboot-node');
  });

  it.each([
    ['another node is down', () => needsReboot().down('master-2', 10), 'fails', 'master-2'],
    ['another node is draining', () => needsReboot().draining('master-2', 2), 'fails', 'master-2'],
    ['a node was deleted', () => shaped(needsReboot(), 'HighlyAvailable', 'master-2'), 'fails', 'quorum'],
    [
      'the other of two nodes is down',
      () => twoNodes(needsReboot()).down('master-1', 9),
      'fails',
      'master-1',
    ],
    ['the arbiter is down', () => withArbiter(needsReboot()).down('arbiter-0', 9), 'fails', 'arbiter-0'],
    [
      'another member is unhealthy',
      () => etcdSays('Degraded=True', 'master-1 is unhealthy'),
      'fails',
      'quorum',
    ],
    [
      'etcd counts another member out, and is not degraded yet',
      () =>
        etcdSays(
          'Available=True',
          'EtcdMembersAvailable: 2 of 3 members are available, master-2 is unhealthy',
        ),
      'fails',
      'quorum',
    ],
    [
      'a member that is no node has not started',
      () =>
        etcdSays(
          'Degraded=True',
          'master-0 is slow\n2 of 3 members are available, NAME-PENDING-a has not started',
        ),
      'fails',
      'quorum',
    ],
    ['etcd restarts its members', () => etcdSays('Progressing=True', 'revision 9'), 'fails', 'quorum'],
    ['etcd cannot be read', () => needsReboot().without('ClusterOperator'), 'unread', 'could not be read'],
  ])('is withheld while %s', async (_name, cluster, state, words) => {
    const { withheld, advice, commands } = await failureIn(cluster());
    expect(withheld).toEqual({ 'reboot-node': state });
    expect(advice).toContain(words);
    expect(commands.join()).not.toMatch(/drain|reboot|kargs/);
  });

  it('is judged for the control plane node where a worker has the same fault', async () => {
    const cluster = needsReboot().addPool('infra').addNode('infra-0').failed('infra-0', NO_ARGUMENTS, 20);
    expect((await failureIn(cluster.down('master-2', 10))).withheld).toEqual({ 'reboot-node': 'fails' });
  });
});

describe.each([
  'failed to update OS to example.com/os:1: lookup example.com on 192.0.2.1:53: no such host',
  'failed to update OS to example.com/os:1: No space left on device',
  'machineconfig.machineconfiguration.openshift.io "rendered-master-1" not found',
  'it broke',
])('the repair of a control plane node that says %j', (reason) => {
  const failed = () => atMasters(30).failed('master-0', reason, 20);
  const finding = async (cluster: TestCluster) =>
    (await judge(cluster)).all.find(({ chain }) => chain.includes('Node/master-0'))!;

  it('is disruptive, and says that a reboot follows', async () => {
    const { steps } = (await failed().diagnose()).findings[0]!;
    expect(steps.some(({ disruptive }) => disruptive)).toBe(true);
    expect((await finding(failed())).advice).toMatch(/goes on to its reboot.*needs them for its quorum/);
    const alone = shaped(failed(), 'SingleReplica', 'master-1', 'master-2');
    expect((await finding(alone)).advice).toContain('whole cluster is down');
  });

  it('waits while another is down', async () => {
    expect(await finding(failed().down('master-2', 10))).toMatchObject({
      offered: [],
      advice: containing('Leave master-0 alone'),
    });
  });
});

it('restarts a dead control plane node while its guard holds the drain of another', async () => {
  const restartOf = async (cluster: TestCluster) =>
    (await judge(cluster)).all.some(({ offered }) => offered.includes('restart-machine'));
  const dead = () => atMasters(70).down('master-2', 60);
  const guard = [
    pod('openshift-etcd/guard-0', { node: 'master-0' }),
    budget('openshift-etcd/etcd-guard-pdb', { needs: 2, of: 3, ready: 2, app: 'guard' }),
  ];
  expect(
    await restartOf(
      dead()
        .draining('master-0', 50)
        .add(...guard),
    ),
  ).toBe(true);
  expect(await restartOf(dead().draining('master-0', 50))).toBe(false);
  expect(await restartOf(dead().rebooting('master-0', 2))).toBe(false);
});

it('uncordons no node that is being fenced', async () => {
  const cluster = idle()
    .cordoned('worker-1')
    .edit('Node', 'worker-1', ({ spec }) => (spec!.taints = [{ key: 'medik8s.io/remediation' }]));
  expect(await preflight(cluster)).toMatchObject({
    state: 'blocked',
    offered: [],
    advice: containing('Leave worker-1 to that controller'),
  });
});

it('restarts no machine while two control plane nodes are down', async () => {
  const { all } = await judge(atOperator('etcd', 60).down('master-1', 50).down('master-2', 50));
  expect(all[0]).toMatchObject({
    withheld: { 'restart-machine': 'fails' },
    advice: containing('Start any machine that is off'),
  });
});

it('asks Pacemaker about a lost node of two, and speaks of no quorum', async () => {
  const { commands, advice } = await judge(twoNodes(atMasters(60)).rebooting('master-0', 50));
  expect(commands).toContain('oc debug node/master-1 -- chroot /host pcs status');
  expect(advice).toContain('runs etcd by itself');
  expect(advice).not.toContain('quorum');
});

describe('a node that booted the old OS', () => {
  const reason = (cause: string) => `expected target osImageURL "a", have "b"; possible root cause: ${cause}`;
  const failed = (cause: string) => judge(atWorkers(20).failed('worker-1', reason(cause), 15));

  it('is forced to try again after its disk is freed', async () => {
    expect((await failed('During /etc merge: No space left on device')).offered).toEqual([
      'repair-host',
      'force-daemon',
    ]);
  });

  it('has /boot remounted, and no rollback entry removed twice', async () => {
    const { advice, commands } = await failed('Installing kernel: No space left on device');
    expect(advice).toContain('mount -o remount,rw /boot');
    expect(commands.join()).not.toContain('cleanup');
    expect(commands.slice(-2)).toEqual([containing('machine-config-daemon-force'), 'oc adm must-gather']);
  });
});

it("blames rpm-ostree and not CRI-O for an OS image's download that breaks off", async () => {
  const reason =
    'failed to update OS to example.com/os:1: rebase ostree-unverified-registry:example.com/os:1: unexpected EOF';
  const { detail, commands, disruptive } = await judge(atWorkers(20).failed('worker-1', reason, 15));
  expect(detail).toContain('unexpected EOF');
  expect(commands).toContainEqual(containing('--unit=rpm-ostreed'));
  expect([commands.join().includes('crio'), disruptive]).toEqual([false, []]);
});

it("tests a node's connection through the cluster's proxy, and says what to do without a debug pod", async () => {
  const reason =
    'failed to update OS to example.com/os:1: pinging container registry example.com: i/o timeout';
  const { commands, advice } = await judge(atWorkers(20).failed('worker-1', reason, 15));
  expect(commands).toContainEqual(expect.stringMatching(/\/etc\/mco\/proxy\.env.* curl /));
  expect(advice).toContain('SSH');
});

it('gives no step on a node where the error names none', async () => {
  const message =
    'Get "https://oauth.example.com/healthz": dial tcp 192.0.2.5:443: connect: connection refused';
  const { advice } = await judge(
    atOperator('dns', 50).operatorSays('dns', 'Degraded=True', { minutes: 45, message }),
  );
  expect(advice).toContain('load balancer');
  expect(advice).not.toContain('the node itself');
});

it("reads etcd's logs in one step, and restarts the pod that timed out in another", async () => {
  const failing = operatorPod('dns', { state: 'crash-loop', minutes: 30 });
  failing.status!.containerStatuses![0]!.lastState!.terminated!.message = 'etcdserver: request timed out';
  const { commands, disruptive } = await judge(atOperator('dns', 30).add(failing));
  expect(commands).toContainEqual(containing('-n openshift-etcd logs'));
  expect(disruptive).toEqual([containing(`delete pod/${failing.metadata.name}`)]);
});

describe('a certificate request', () => {
  const bootstrapped = (
    node: string,
    username = 'system:serviceaccount:openshift-machine-config-operator:node-bootstrapper',
  ) => {
    const name = `system:node:${node}`;
    const request = btoa(btoa(`\x0c${String.fromCharCode(name.length)}${name}`));
    const spec = { username, request, signerName: 'kubernetes.io/kube-apiserver-client-kubelet' };
    return object('CertificateSigningRequest', `csr-${node}`, { spec }, 30);
  };

  it('of a stranger is only a note, names no Node, and is not to be approved', async () => {
    expect(await preflight(idle().add(bootstrapped('stranger')))).toMatchObject({
      state: 'ready',
      severity: 'info',
      chain: ['CertificateSigningRequest/csr-stranger'],
      commands: ['oc describe csr/csr-stranger'],
      withheld: { 'approve-certificates': 'fails' },
    });
  });

  it("is approved only where it can be the node's own", async () => {
    const cluster = idle()
      .down('worker-1', 60)
      .down('master-1', 60)
      .add(certificateRequest('worker-0', 30), bootstrapped('worker-1'), bootstrapped('worker-2'))
      .add(bootstrapped('master-1', 'mallory'), bootstrapped('stranger'));
    const commands = (await preflight(cluster)).all.flatMap((finding) => finding.commands);
    expect(commands.filter((command) => command.includes('approve'))).toEqual([
      'oc adm certificate approve csr/csr-worker-1',
      'oc adm certificate approve csr/csr-worker-0',
    ]);
  });

  it('is not approved while the nodes cannot be read', async () => {
    const { all } = await preflight(idle().add(certificateRequest('worker-0', 30)).without('Node'));
    expect(all.find(({ rule }) => rule === 'next-certificate-pending')?.withheld).toEqual({
      'approve-certificates': 'unread',
    });
  });
});
