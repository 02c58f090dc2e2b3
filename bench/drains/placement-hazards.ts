// Ways in which a replacement may find no node.
import type { Hazard } from './draft';
import { HOST, ZONE } from './scenario';
import { objectsOf, selectorOf } from './workload';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
/** Left free on each node for the small pods of other workloads. */
const SPARE_SHARE = 0.1;

const levelOf = (topologyKey: string): string => (topologyKey === HOST ? 'node' : 'zone');

export const nodeSelector: Hazard = ({ dice, cluster, hosts, workload, isTight }) => {
  const labels = { [`example.com/${workload.name}`]: 'true' };
  const chosen = dice.some(isTight ? 1 : 2, hosts);
  for (const host of chosen) Object.assign(cluster.nodes[host]?.labels ?? {}, labels);
  workload.placement = { nodeSelector: labels };
  return `selects ${chosen.join(' and ')}`;
};

export const nodeAffinity: Hazard = ({ dice, hosts, workload, isTight }) => {
  const allowed = dice.some(isTight ? 1 : 2, hosts);
  const expression = dice.pick(
    { key: HOST, operator: 'In', values: allowed },
    { key: HOST, operator: 'NotIn', values: [...hosts.filter((host) => !allowed.includes(host)), 'retired'] },
    { key: ZONE, operator: 'In', values: isTight ? ['zone-a'] : ['zone-a', 'zone-b'] },
  );
  const required = { nodeSelectorTerms: [{ matchExpressions: [expression] }] };
  workload.placement = { affinity: { nodeAffinity: { [REQUIRED]: required } } };
  return `needs a ${levelOf(expression.key)} ${expression.operator} ${expression.values.join(', ')}`;
};

export const taints: Hazard = ({ dice, cluster, hosts, workload, isTight }) => {
  const escape = isTight ? 'none' : dice.pick('toleration', 'second node', 'soft taint');
  const key = 'example.com/dedicated';
  const effect = escape === 'soft taint' ? 'PreferNoSchedule' : 'NoSchedule';
  const untainted = dice.some(escape === 'second node' ? 2 : 1, hosts);
  for (const [host, node] of Object.entries(cluster.nodes))
    if (!untainted.includes(host)) node.taints = [{ key, effect }];
  const tolerated = escape === 'toleration' ? key : 'example.com/other';
  workload.placement = { tolerations: [{ key: tolerated, operator: 'Exists' }] };
  return `meets taints on all but ${untainted.join(' and ')} (way out: ${escape})`;
};

export const podAffinity: Hazard = ({ dice, hosts, workload, isTight, steps }) => {
  const { name } = workload;
  const topologyKey = dice.pick(HOST, isTight ? HOST : ZONE, ZONE);
  const app = dice.pick(name, `${name}-cache`);
  if (app !== name) {
    const placement = isTight ? { nodeSelector: { [HOST]: dice.some(1, hosts)[0] } } : {};
    const objects = objectsOf({ name: app, kind: 'Deployment', replicas: 1, placement });
    steps.before.push({ namespace: name, objects, quiet: 1 });
  }
  const terms = [{ topologyKey, labelSelector: selectorOf(app) }];
  workload.placement = { affinity: { podAffinity: { [REQUIRED]: terms } } };
  return `needs the ${levelOf(topologyKey)} of ${app}`;
};

export const antiAffinity: Hazard = ({ dice, cluster, hosts, workload, isTight }) => {
  const topologyKey = cluster.zones > 1 ? dice.pick(HOST, HOST, ZONE) : HOST;
  const places = topologyKey === HOST ? hosts.length : Math.min(cluster.zones, hosts.length);
  workload.replicas = Math.max(2, places + (isTight ? dice.pick(0, 0, 1) : dice.pick(0, -1)));
  const terms = [{ topologyKey, labelSelector: selectorOf(workload.name) }];
  workload.placement = { affinity: { podAntiAffinity: { [REQUIRED]: terms } } };
  return `runs once in each ${levelOf(topologyKey)}`;
};

export const spread: Hazard = ({ dice, cluster, hosts, workload, isTight }) => {
  const topologyKey = dice.pick(ZONE, ZONE, ZONE, HOST);
  const nodeTaintsPolicy = isTight ? 'Ignore' : dice.pick('Honor', 'Honor', 'Ignore');
  const maxSkew = isTight ? 1 : dice.pick(1, 2);
  const places = topologyKey === HOST ? hosts.length : cluster.zones;
  // With Ignore, the control plane's empty nodes count, so no node can take more than the skew.
  const isCapped = topologyKey === HOST && nodeTaintsPolicy === 'Ignore' && cluster.workers > 0;
  workload.replicas = Math.max(2, Math.min(8, places * (isCapped ? maxSkew : dice.pick(2, 2, 3))));
  const constraint = { topologyKey, maxSkew, nodeTaintsPolicy, whenUnsatisfiable: 'DoNotSchedule' };
  workload.placement = {
    topologySpreadConstraints: [{ ...constraint, labelSelector: selectorOf(workload.name) }],
  };
  return `spreads by ${levelOf(topologyKey)} (skew ${maxSkew}, taints: ${nodeTaintsPolicy})`;
};

export const hostPort: Hazard = ({ dice, hosts, workload, isTight }) => {
  workload.hostPort = dice.pick(8080, 8443);
  workload.replicas = Math.max(2, hosts.length - (isTight ? 0 : 1));
  return `takes port ${workload.hostPort} of its node`;
};

export const room: Hazard = ({ dice, cluster, hosts, workload, isTight }) => {
  const perNode = hosts.length > 3 ? 2 : dice.pick(2, 3);
  const share = (1 - SPARE_SHARE) / perNode;
  workload.requests = dice.pick<{ cpu?: string; memory?: string }>(
    { cpu: `${Math.floor(parseInt(cluster.cpu) * share)}m` },
    { memory: `${Math.floor(parseInt(cluster.memory) * share)}Mi` },
  );
  // A drain needs a place elsewhere for all of a node's pods but those that the budget lets wait.
  const freePlaces = perNode - (isTight ? 2 : dice.pick(1, 1, 0));
  workload.replicas = Math.max(2, perNode * hosts.length - freePlaces);
  return `fits ${perNode} times on a node`;
};

export const volumes: Hazard = ({ dice, cluster, hosts, workload, isTight }) => {
  cluster.storage = isTight ? dice.pick('local', 'local', 'zonal') : dice.pick('local', 'zonal', 'shared');
  workload.hasVolume = true;
  workload.kind = dice.pick('StatefulSet', 'StatefulSet', 'Deployment');
  if (workload.kind === 'StatefulSet') workload.replicas = Math.max(2, hosts.length + (isTight ? 1 : 0));
  return `has ${cluster.storage} storage`;
};
