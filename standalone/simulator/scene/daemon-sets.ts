import type { Plan } from '../plan/plan';
import { NEVER, type Span } from '../spans';
import { MACHINE_CONFIG_NAMESPACE, revisionsOf, SIDECAR } from './deployments';
import { named, type PodPlan, type WorkloadPlan } from './scene';

export const NETWORK_DAEMON = 'ovnkube-node';
export const MACHINE_CONFIG_DAEMON = 'machine-config-daemon';

/** A pod on every Linux node, replaced one after another over the given minutes. */
function daemonSetOf(
  plan: Plan,
  operatorName: string,
  workload: Pick<WorkloadPlan, 'namespace' | 'name' | 'labels'>,
  minutes: number,
): WorkloadPlan {
  const { namespace, name, labels } = workload;
  const { runs } = named(plan.operators, operatorName);
  const begins = (runs.at(-1)?.deployed ?? NEVER) + 0.4;
  const held = (minute: number): number => plan.pass(`operator/${operatorName}`, minute);
  const revisions = revisionsOf(
    plan,
    name,
    runs.slice(-1).map((run) => ({ ...run, deployed: held(begins) })),
  );
  const [old, next] = revisions;
  const nodes = plan.nodes.filter((node) => !node.windows);
  const step = Math.max(minutes - 1, 0.3) / nodes.length;
  const pods = nodes.flatMap((node, index): PodPlan[] => {
    const replaced = next ? held(begins + index * step) : NEVER;
    // Looks random, yet no two nodes share it.
    const suffix = (index * 7919 + 36 ** 3).toString(36).slice(-4);
    const pod = (image: string, { from, until }: Span, generation: number): PodPlan => ({
      namespace,
      name: `${name}-${generation === 1 ? 'q' : 'x'}${suffix}`,
      labels: { ...labels, 'pod-template-generation': String(generation) },
      container: name,
      sidecar: SIDECAR,
      image,
      node,
      owner: { apiVersion: 'apps/v1', kind: 'DaemonSet', name },
      created: from,
      ready: from + Math.min(step * 0.9, 0.5),
      gone: until,
    });
    const first = pod(old.image, { from: Math.max(old.from, node.joined), until: replaced }, 1);
    return next ? [first, pod(next.image, { from: replaced, until: NEVER }, 2)] : [first];
  });
  return { ...workload, revisions, pods };
}

export function platformDaemonSets(plan: Plan): WorkloadPlan[] {
  const { networkMinutes, daemonMinutes, topology } = plan.settings;
  const network = {
    namespace: 'openshift-ovn-kubernetes',
    name: NETWORK_DAEMON,
    labels: { app: NETWORK_DAEMON },
  };
  const daemon = {
    namespace: MACHINE_CONFIG_NAMESPACE,
    name: MACHINE_CONFIG_DAEMON,
    labels: { 'k8s-app': MACHINE_CONFIG_DAEMON },
  };
  return [
    daemonSetOf(plan, 'network', network, networkMinutes),
    ...(topology === 'hosted' ? [] : [daemonSetOf(plan, 'machine-config', daemon, daemonMinutes + 0.5)]),
  ];
}
