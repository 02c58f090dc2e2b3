// What a check before an update ought to find. Each returns the objects to blame, as `Kind/name`.
import { choiceAt } from '../random';
import { certificateRequestTracks } from '../objects/certificate-requests';
import type { NodePlan } from '../plan/plan';
import { minorOf } from '../releases';
import { addOnTracks, healthCheckTrack, requestCountTrack } from '../scene/add-ons';
import { adminGateOf } from '../scene/admin-gate';
import { applicationPod } from '../scene/applications';
import { named, type Scene, workersOf } from '../scene/scene';
import { type Episode, NEVER, type Span } from '../spans';
import { type Block, deadEvictionWebhook, impossibleBudget, spentBudget, twoBudgets } from './drain-blockers';
import { LONG_AGO } from './fault';
import { VERSION } from './refusal';
import { addVirtualMachine, unmigratableMachine } from './virtual-machines';

const FOR_DAYS = { from: LONG_AGO, until: NEVER };

const workerAt = (scene: Scene, share: number): NodePlan => choiceAt(workersOf(scene), share, 'worker');

const blocker =
  (block: Block, share: number) =>
  (scene: Scene): string[] =>
    block(scene, workerAt(scene, share), { from: NEVER, until: NEVER }).others ?? [];

export const ADMIN_ACKS = 'ConfigMap/admin-acks';

export function withholdAcknowledgement({ version, origin }: Scene, span: Span): Episode {
  const objection = { ...span, reason: 'AdminAckRequired', message: adminGateOf(origin.version).text };
  version.unacknowledged.push(span);
  version.notUpgradeable.push(objection);
  return objection;
}

export const CAPPED_ADD_ON = 'ClusterServiceVersion/archive-operator.v1.7.2';

export function addCappedAddOn(scene: Scene, span: Span): Episode {
  const minor = minorOf(scene.origin.version);
  const objection = {
    ...span,
    reason: 'IncompatibleOperatorsInstalled',
    message: `ClusterServiceVersions blocking minor version upgrades to ${minorOf(scene.origin.version, 1)}.0 or higher:\n- maximum supported OCP version for archive/archive-operator.v1.7.2 is ${minor}`,
  };
  scene.extras.push(...addOnTracks(span, 'archive', 'archive-operator', minor));
  named(scene.operators, 'operator-lifecycle-manager').notUpgradeable.push(objection);
  return objection;
}

export const HAZARDS: Record<string, (scene: Scene) => string[]> = {
  'impossible-budget': blocker(impossibleBudget, 0.3),
  'spent-budget': blocker(spentBudget, 0.1),
  'two-budgets': blocker(twoBudgets, 0.5),
  'unmigratable-vm': blocker(unmigratableMachine, 0.9),
  'dead-webhook': blocker(deadEvictionWebhook, 0.1),
  'vm-shut-down'(scene) {
    const machine = { name: 'build-agent', evictionStrategy: 'None', migratable: true };
    addVirtualMachine(scene, workerAt(scene, 0.5), machine, NEVER);
    return [`VirtualMachineInstance/${machine.name}`];
  },
  'bare-pod'(scene) {
    scene.pods.push({
      ...applicationPod(scene, workerAt(scene, 0.7), 'lab', 'notebook', 'notebook'),
      owner: undefined,
    });
    return ['Pod/notebook'];
  },
  'cordoned-node'(scene) {
    const node = workerAt(scene, 0.7);
    node.cordons.push(FOR_DAYS);
    return [`Node/${node.name}`];
  },
  'admin-ack'(scene) {
    withholdAcknowledgement(scene, FOR_DAYS);
    return [ADMIN_ACKS];
  },
  'add-on-cap'(scene) {
    addCappedAddOn(scene, FOR_DAYS);
    return [CAPPED_ADD_ON];
  },
  'removed-api'(scene) {
    const name = 'ipaddresses.v1beta1.networking.k8s.io';
    scene.extras.push(requestCountTrack(scene, name, 'system:serviceaccount:inventory:scanner'));
    return [`APIRequestCount/${name}`];
  },
  'known-risk'({ version, settings }) {
    version.risky.push(settings.to);
    return [VERSION];
  },
  'unpaused-health-check'(scene) {
    scene.extras.push(healthCheckTrack(scene, 'replace-unready-workers', 'Ready'));
    return ['MachineHealthCheck/replace-unready-workers'];
  },
  'pending-certificate'(scene) {
    const tracks = certificateRequestTracks(scene, workerAt(scene, 1).name, { from: -40, until: NEVER });
    scene.extras.push(...tracks);
    return tracks.slice(0, 1).map(({ kind, name }) => `${kind}/${name}`);
  },
  'critical-alert'({ alerts }) {
    alerts.push({
      ...FOR_DAYS,
      labels: { alertname: 'etcdDatabaseQuotaLowSpace', severity: 'critical', namespace: 'openshift-etcd' },
      summary: 'The etcd database is nearly full.',
    });
    return [];
  },
};

export function addHazard(scene: Scene, name: string): string[] {
  const add = HAZARDS[name];
  if (!add) throw new Error(`No hazard is called ${name}. There are: ${Object.keys(HAZARDS).join(', ')}`);
  return add(scene);
}
