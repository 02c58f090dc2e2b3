// Ways in which a replacement is never made, or a pod cannot leave.
import type { Hazard } from './draft';
import { HOST } from './scenario';
import { objectsOf, quotaOf } from './workload';

export const harmless: Hazard = () => 'may run anywhere';

export const quota: Hazard = ({ dice, workload, isTight, steps }) => {
  const { name, replicas } = workload;
  const state = isTight ? dice.pick('lowered', 'over no requests') : dice.pick('full', 'full', 'roomy');
  const pods = replicas + { lowered: -1, full: 0, roomy: 3, 'over no requests': 3 }[state];
  const limitsCpu = state === 'over no requests' || dice.chance(0.5);
  workload.requests = state === 'over no requests' ? undefined : { cpu: '50m' };
  const hard = limitsCpu ? { 'requests.cpu': `${pods * 50}m` } : { pods };
  steps.after.push({ namespace: name, objects: [quotaOf(name, hard)], quiet: 1 });
  return `has a quota on ${limitsCpu ? 'CPU' : 'pods'} (${state})`;
};

export const barePods: Hazard = ({ dice, workload, isTight }) => {
  workload.kind = 'Pod';
  workload.budget = isTight ? { minAvailable: dice.pick(1, workload.replicas - 1) } : undefined;
  return 'has no controller';
};

export const job: Hazard = ({ workload }) => {
  workload.kind = 'Job';
  // A Job replaces its pods after a growing delay, which the oracle would take for a block under a budget.
  workload.budget = undefined;
  return 'runs to no end';
};

export const stuckTerminating: Hazard = ({ workload: { name: namespace }, isTight, steps }) => {
  const name = 'leftover';
  const pod = `${name}-0`;
  // A pod that never had a node holds no drain.
  const placement = isTight ? {} : { nodeSelector: { [HOST]: 'retired' } };
  const finalizer = JSON.stringify({ metadata: { finalizers: ['example.com/cleanup'] } });
  steps.before.push({
    namespace,
    objects: objectsOf({ name, kind: 'Pod', replicas: 1, placement }),
    quiet: 0,
  });
  steps.after.push(
    { namespace, oc: ['patch', 'pod', pod, '-p', finalizer], quiet: 0 },
    { namespace, oc: ['delete', 'pod', pod, '--wait=false'], quiet: 1 },
  );
  return `is beside a pod that is stuck terminating ${isTight ? 'on a' : 'with no'} node`;
};

export const crashingReplica: Hazard = ({ dice, workload, isTight, steps }) => {
  const { name } = workload;
  // Only a StatefulSet's pod keeps its name, so that the same replica can crash again when it is replaced.
  workload.kind = 'StatefulSet';
  workload.replicas = dice.pick(3, 4);
  workload.budget = {
    maxUnavailable: isTight ? 1 : 2,
    unhealthyPodEvictionPolicy: dice.pick(undefined, 'AlwaysAllow'),
  };
  steps.before.push({ fates: { crashes: `^${name}-${workload.replicas - 1}$` } });
  return 'has a replica that crashes';
};

export const impossibleBudget: Hazard = ({ dice, workload }) => {
  workload.budget = dice.pick<object>(
    { minAvailable: workload.replicas },
    { minAvailable: '90%' },
    { maxUnavailable: 0 },
  );
  return 'may lose no pod';
};
