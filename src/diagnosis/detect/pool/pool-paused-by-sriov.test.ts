import { expect, it } from 'vitest';
import { atMasters, atWorkers } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';
import { object } from '../../../assessment/testing/objects';

const mark =
  (state) =>
  ({ metadata }) => {
    metadata.annotations = { ...metadata.annotations, 'sriovnetwork.openshift.io/state': state };
  };
const paused = (cluster, pool, minutes) =>
  cluster
    .poolSpec(pool, { paused: true })
    .edit('MachineConfigPool', pool, mark('Paused'))
    .cordoned(`${pool}-1`, minutes)
    .edit('Node', `${pool}-1`, mark('Drain_Required'));

it('is a note while the operator works, on the control plane too', async () => {
  const note = { problems: [], notes: ['pool-paused-by-sriov'] };
  expect(await judge(paused(atWorkers(20), 'worker', 15))).toMatchObject(note);
  expect(await judge(paused(atMasters(20), 'master', 15))).toMatchObject(note);
});

it('is stuck once that lasts', async () => {
  expect(await judge(paused(atWorkers(90), 'worker', 70))).toMatchObject({
    verdict: 'stuck',
    chain: ['MachineConfigPool/worker', 'Node/worker-1'],
  });
});

it('quotes why the node cannot be configured', async () => {
  const state = object('SriovNetworkNodeState', 'sriov/worker-1', {
    status: { syncStatus: 'Failed', lastSyncError: 'cannot allocate memory' },
  });
  expect(await judge(paused(atWorkers(20), 'worker', 16).add(state))).toMatchObject({
    verdict: 'stuck',
    detail: containing('cannot allocate memory'),
    commands: ['oc -n sriov describe sriovnetworknodestate/worker-1'],
  });
});
