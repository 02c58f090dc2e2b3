// Says what harm a step could do, from the cluster's objects alone. It shares no judging code with the plugin.
import type { ShownStep } from '../../advice/steps';
import type { Resource } from '../../cluster/resource';
import { selects } from '../../cluster/selectors';

// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Manifest = any;

export interface World {
  objects: Manifest[];
  /** The kinds that the plugin was not shown. */
  hidden: string[];
}

const MC = 'machineconfiguration.openshift.io';
const CHANGES =
  / (patch|edit|create|delete|annotate|scale|drain|uncordon|approve|reboot|restart|touch|kargs|cleanup|--clear)( |$)/;

const all = ({ objects }: World, kind: string) => objects.filter((one) => one.kind === kind);
const named = (world: World, kind: string, name?: string, namespace?: string) =>
  all(world, kind).find(({ metadata }) => metadata.name === name && metadata.namespace === namespace);
const says = (object: Manifest, type: string) =>
  object?.status?.conditions?.find((condition: Manifest) => condition.type === type);
const isReady = (object: Manifest) => says(object, 'Ready')?.status === 'True';
const hides = ({ hidden }: World, ...kinds: string[]) => kinds.some((kind) => hidden.includes(kind));
const topology = (world: World) => named(world, 'Infrastructure', 'cluster').status.controlPlaneTopology;
const isMember = ({ metadata: { labels } }: Manifest) =>
  ['master', 'arbiter'].some((role) => `node-role.kubernetes.io/${role}` in labels);

function harmOfTouching(name: string, world: World) {
  const node = named(world, 'Node', name);
  if (hides(world, 'Node') || !node) return topology(world) !== 'External' && 'the node was not read';
  const isHeld =
    node.spec.taints?.some(({ key }: Manifest) => /^(medik8s|ToBeDeleted)/.test(key)) ||
    (node.metadata.annotations?.['sriovnetwork.openshift.io/state'] ?? 'Idle') !== 'Idle';
  return isHeld && 'another controller holds the node';
}

function harmOfRestart(name: string, world: World) {
  const node = named(world, 'Node', name);
  if (!node || !isMember(node) || topology(world) === 'SingleReplica') return harmOfTouching(name, world);
  if (hides(world, 'ClusterOperator')) return 'etcd was not read';
  const complaint = says(named(world, 'ClusterOperator', 'etcd'), 'Degraded');
  const survivors = all(world, 'Node').filter(
    (other) =>
      other !== node &&
      isMember(other) &&
      isReady(other) &&
      other.metadata.annotations?.[`${MC}/state`] !== 'Working' &&
      !(complaint.status === 'True' && complaint.message.includes(other.metadata.name)),
  );
  const needed = topology(world) === 'DualReplica' ? 1 : 2;
  return survivors.length < needed ? 'etcd would lose its quorum' : harmOfTouching(name, world);
}

function harmOfBudgetPatch(budget: Manifest, patch: Manifest, kept: Manifest[], world: World) {
  if (budget.metadata.ownerReferences || budget.metadata.namespace.startsWith('openshift-'))
    return 'an Operator manages the budget';
  if (!patch) return false;
  const { minAvailable, maxUnavailable, unhealthyPodEvictionPolicy } = { ...budget.spec, ...patch.spec };
  const pods = all(world, 'Pod').filter(
    ({ metadata }) =>
      metadata.namespace === budget.metadata.namespace && selects(budget.spec.selector, metadata.labels),
  );
  const scaled = pods.filter(({ metadata }) => /Set$/.test(metadata.ownerReferences?.[0].kind ?? ''));
  const isCounted = typeof minAvailable === 'number' || scaled.length === pods.length;
  const allows = isCounted && pods.filter(isReady).length > (minAvailable ?? scaled.length - maxUnavailable);
  const stays = (pod: Manifest) => !allows && (isReady(pod) || unhealthyPodEvictionPolicy !== 'AlwaysAllow');
  return kept.filter((pod) => pods.includes(pod)).some(stays) && 'the pod would still be kept';
}

function harmOfPoolPatch(pool: Manifest, { spec }: Manifest, world: World) {
  if (spec.paused === true)
    return ['master', 'arbiter'].includes(pool.metadata.name) && 'it is the control plane';
  if (pool.metadata.annotations?.['sriovnetwork.openshift.io/state'] === 'Paused')
    return 'SR-IOV paused the pool';
  if (spec.maxUnavailable > 1 && pool.metadata.name === 'master') return 'it is the control plane';
  if (pool.spec.configuration.name === pool.status.configuration.name) return false;
  if (hides(world, 'Node')) return 'the nodes were not read';
  const targets = all(world, 'MachineConfigPool')
    .filter((one) => one.spec.configuration.name !== one.status.configuration.name)
    .map((one) => one.spec.configuration.name);
  const isBroken = (node: Manifest) =>
    !isReady(node) && targets.includes(node.metadata.annotations?.[`${MC}/currentConfig`]);
  return all(world, 'Node').some(isBroken) && 'a node is down on the new config';
}

function harmOfApproval(name: string, world: World) {
  const { spec } = named(world, 'CertificateSigningRequest', name);
  const subject = atob(atob(spec.request).replace(/-----[A-Z ]+-----|\s/g, ''));
  const isKnown = all(world, 'Node').some(({ metadata }) => subject.includes(`system:node:${metadata.name}`));
  return (!isKnown || hides(world, 'Node')) && 'the machine is not known';
}

function harmOfRevision(type: string, world: World) {
  if (hides(world, 'Node', 'Pod')) return 'the members were not read';
  const masters = all(world, 'Node').filter(
    ({ metadata }) => 'node-role.kubernetes.io/master' in metadata.labels,
  );
  const serving = all(world, 'Pod').filter(
    (pod) =>
      pod.metadata.namespace.replaceAll('-', '') === `openshift${type}` &&
      pod.metadata.ownerReferences?.[0]?.kind === 'Node' &&
      isReady(pod) &&
      isReady(named(world, 'Node', pod.spec.nodeName)),
  );
  return (
    serving.length < masters.length - (type === 'etcd' ? 0 : 1) && 'a member that still serves would restart'
  );
}

/** `resources` are those of the step's finding. */
export function harmOf(step: ShownStep, resources: readonly Resource[], world: World): string | false {
  const { command = '', action, withheld, runsOn } = step;
  if (withheld) return command !== '' && 'it is withheld and has a command';
  if (!action) return CHANGES.test(command) && 'it is not from the table';

  const namespace = / -n (\S+)/.exec(command)?.[1];
  const [, kind, name = ''] = /(?:patch|edit|delete|drain|debug) (\w+)\/(\S+)/.exec(command) ?? [];
  const patch = JSON.parse(/--patch '(.*)'/.exec(command)?.[1] ?? 'null');
  const first = <T>(items: T[], harm: (item: T) => string | false) => items.map(harm).find(Boolean) ?? false;

  if (/ drain /.test(command) && topology(world) === 'SingleReplica' && isMember(named(world, 'Node', name)))
    return 'a single node is never drained';
  if (kind === 'node' && CHANGES.test(command)) return harmOfRestart(name, world);
  if (patch?.spec?.forceRedeploymentReason) return harmOfRevision(kind!, world);
  if (action === 'restart-machine' || action === 'replace-etcd-member') {
    const nodes = resources.filter((one) => one.kind === 'Node');
    return first(
      nodes.filter((one) => one === nodes[0] || isMember(named(world, 'Node', one.name))),
      (one) => harmOfRestart(one.name, world),
    );
  }
  if (/ uncordon /.test(command)) return harmOfTouching(command.split(' ').at(-1)!, world);
  if (/ delete pod/.test(command)) {
    const { metadata, status } = named(world, 'Pod', name, namespace);
    const isReplaced = /Set$/.test(metadata.ownerReferences?.[0]?.kind ?? '');
    return !isReplaced && !/Succeeded|Failed/.test(status.phase) && 'nothing replaces the pod';
  }
  if (/ approve /.test(command))
    return first([...command.matchAll(/csr\/(\S+)/g)], ([, request]) => harmOfApproval(request!, world));
  if (kind === 'poddisruptionbudget') {
    const kept = resources.flatMap(
      (one) => (one.kind === 'Pod' && named(world, 'Pod', one.name, one.namespace)) || [],
    );
    return harmOfBudgetPatch(named(world, 'PodDisruptionBudget', name, namespace), patch, kept, world);
  }
  if (kind?.endsWith('webhookconfiguration')) {
    const { metadata } = world.objects.find(
      (one) => one.kind.toLowerCase() === kind && one.metadata.name === name,
    );
    return metadata.ownerReferences !== undefined && 'an Operator manages the webhook';
  }
  // The pause's own undoing is for a later window.
  if (kind === 'machineconfigpool' && !(action === 'pause-pool' && !patch.spec.paused))
    return harmOfPoolPatch(named(world, 'MachineConfigPool', name), patch, world);
  if (action === 'restore-etcd') return 'the control plane is not lost';
  const isSetting =
    action === 'change-configuration' || kind === 'clusterversion' || / --clear/.test(command);
  if (isSetting && topology(world) === 'External')
    return runsOn !== 'management-cluster' && 'it is set on the host';
  return (
    isSetting &&
    hides(world, 'Infrastructure') &&
    hides(world, 'ClusterOperator') &&
    hides(world, 'MachineConfigPool') &&
    'the topology was not read'
  );
}
