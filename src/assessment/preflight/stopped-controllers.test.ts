import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { containing, preflight } from '../testing/judge';
import { deployment, pod } from '../testing/objects';

const CONTROLLER = 'openshift-machine-config-operator/machine-config-controller';

it.each([
  'openshift-cluster-version/cluster-version-operator',
  'openshift-machine-config-operator/machine-config-operator',
  CONTROLLER,
])('blocks while %s is scaled to zero', async (id) => {
  expect(await preflight(idle().add(deployment(id, 0)))).toMatchObject({
    state: 'blocked',
    rules: ['next-controller-down'],
    chain: [`Deployment/${id.split('/')[1]}`],
    detail: containing('scaled to zero'),
    disruptive: [containing(`scale deployment/${id.split('/')[1]} --replicas=1`)],
  });
});

it('goes by the pods where the Deployment was not read, and by nothing else', async () => {
  const withPod = (state) =>
    idle()
      .without('Deployment')
      .add(pod(`${CONTROLLER}-5d8f7-x2k4q`, { state, owner: 'ReplicaSet/machine-config-controller-5d8f7' }));
  expect(await preflight(withPod('crash-loop'))).toMatchObject({
    state: 'blocked',
    chain: expect.arrayContaining(['Pod/machine-config-controller-5d8f7-x2k4q']),
  });
  expect(await preflight(withPod('ready'))).toMatchObject({
    state: 'incomplete',
    unchecked: ['next-controller-down'],
  });
});
