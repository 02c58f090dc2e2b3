import { describe, expect, it } from 'vitest';
import { atOperator, atWorkers, idle } from '../../assessment/testing/clusters';
import { hosted } from '../../assessment/testing/hosted-clusters';
import { containing, judge, preflight } from '../../assessment/testing/judge';
import { budget, operatorPod, pod } from '../../assessment/testing/objects';

describe('a pool that cannot be rendered', () => {
  const renders = (message: string) =>
    atWorkers(30).poolSays('worker', 'RenderDegraded=True', { minutes: 20, message });
  const RUNC = 'MachineConfigPool worker targets a RHEL 10 OS image where runc is not available.';

  it('leads to the base config, and never to the rendered one', async () => {
    const message =
      'reconciliation failed between current config "rendered-worker-old" and base config "99-disk": changes';
    const { disruptive, advice } = await judge(renders(message));
    expect(disruptive).toEqual(['oc get machineconfig/99-disk -o yaml']);
    expect(advice).toContain('Never delete a MachineConfig named rendered-*');
  });

  it('names no config where the message names only a rendered one', async () => {
    const { commands } = await judge(renders('could not get current MachineConfig "rendered-worker-old"'));
    expect(commands!.join()).not.toContain('rendered-');
  });

  it('for want of runc leads to crun, before an update too', async () => {
    const outcome = {
      commands: expect.arrayContaining([containing('containerruntimeconfigs')]),
      advice: containing('crun'),
    };
    expect(await judge(renders(RUNC))).toMatchObject(outcome);
    expect(
      await preflight(idle().poolSays('worker', 'RenderDegraded=True', { message: RUNC })),
    ).toMatchObject(outcome);
  });
});

it('says how to clear a skew of the boot images', async () => {
  const cluster = idle().operatorSays('machine-config', 'Upgradeable=False', {
    reason: 'ClusterBootImageSkewError',
  });
  expect((await preflight(cluster)).advice).toMatch(/managedBootImages.*bootImageSkewEnforcement/);
});

it('after a rollback advises a support case, and neither a restore nor any other change', async () => {
  const message = 'Could not update role "a/b" (1 of 2): the object is invalid';
  const cluster = atOperator('dns', 50).versionSays('Failing=True', {
    minutes: 40,
    message,
    reason: 'UpdatePayloadResourceInvalid',
  });
  cluster.get('ClusterVersion', 'version').status!.history![1]!.version = '4.21.3';
  expect(await judge(cluster)).toMatchObject({
    rule: 'manifest-rejected',
    offered: [],
    withheld: { 'restore-etcd': 'fails' },
    commands: expect.arrayContaining(['oc adm must-gather']),
  });
});

it('marks an acknowledgment as disruptive only when it starts a requested update', async () => {
  const gated = () =>
    idle().edit('ConfigMap', 'admin-gates', (gates) => (gates.data = { 'ack-4.20-a': 'Read this.' }));
  expect(await preflight(gated())).toMatchObject({ offered: ['acknowledge'], disruptive: [] });
  const message =
    'Preconditions failed for payload loaded version="4.21.3" image="example.com/release@sha256:4.21.3": Precondition "ClusterVersionUpgradeable" failed because of "AdminAckRequired": Read this.';
  const refused = gated()
    .request('4.21.3')
    .versionSays('ReleaseAccepted=False', { minutes: 9, reason: 'PreconditionChecks', message });
  expect((await judge(refused)).disruptive).toEqual([containing('admin-acks')]);
});

describe('on a hosted cluster', () => {
  it.each([
    ['is rejected by policy', 'spec.configuration.image'],
    ['x509: certificate signed by unknown authority', 'spec.configuration.image'],
    ['registry example.com is blocked in /etc/containers/registries.conf', 'spec.imageContentSources'],
    ['unauthorized', 'spec.pullSecret'],
  ])('a pull that says "%s" is fixed in %s of the HostedCluster', async (message, field) => {
    const failing = operatorPod('monitoring', { state: 'image-pull', minutes: 30, node: 'worker-0' });
    failing.status!.containerStatuses![0]!.state!.waiting!.message = message;
    const { findings } = await hosted(atOperator('monitoring', 30).add(failing)).diagnose();
    expect(findings[0]!.steps.filter(({ action }) => action)).toMatchObject([
      { runsOn: 'management-cluster', text: containing(`${field} of its HostedCluster`) },
    ]);
  });

  it('a namespace called machines keeps its commands', async () => {
    const cluster = idle().add(
      pod('machines/web-0', { node: 'worker-0', owner: 'ReplicaSet/web' }),
      budget('machines/web', { needs: 1, of: 1 }),
    );
    expect((await preflight(hosted(cluster))).commands).toEqual([
      containing('describe'),
      containing('patch'),
    ]);
  });
});
