// Budgets, pauses and cordons that another controller manages.
import { choiceAt } from '../random';
import type { NodePlan } from '../plan/plan';
import { applicationPod } from '../scene/applications';
import { type PodPlan, type Scene, workersOf } from '../scene/scene';
import { covers, type Span } from '../spans';
import { steadyTrack } from '../track';
import { addPod, type Block, refused } from './drain-blockers';
import { drainFault, standing } from './drain-faults';
import { type FaultDefinition, GRACE } from './fault';
import { haltedPool } from './pool-faults';

const STORAGE = 'openshift-storage';
const CEPH = { apiVersion: 'ceph.rook.io/v1', kind: 'CephCluster', namespace: STORAGE, name: 'storage' };
const RECOVERY_MINUTES = 9;
const SRIOV_STATE = 'sriovnetwork.openshift.io/state';

function osdOn(scene: Scene, node: NodePlan, id: number, span: Span): PodPlan {
  const app = `rook-ceph-osd-${id}`;
  const labels = { app: 'rook-ceph-osd', 'ceph-osd-id': String(id), 'topology-location-host': node.name };
  return addPod(
    scene,
    { ...applicationPod(scene, node, STORAGE, app, `${app}-6d8f7b9c4-c7n2r`), container: 'osd', labels },
    span,
  );
}

function addCephCluster({ extras, clock }: Scene, span: Span, warnings: Record<string, string>): void {
  const details = Object.fromEntries(
    Object.entries(warnings).map(([check, message]) => [check, { message, severity: 'HEALTH_WARN' }]),
  );
  extras.push({
    ...CEPH,
    created: clock.settled,
    moments: () => [span.from, span.until],
    bodyAt: (minute) => ({
      spec: { disruptionManagement: { managePodBudgets: true } },
      status: {
        phase: 'Ready',
        ceph: {
          ...(covers(span, minute) ? { health: 'HEALTH_WARN', details } : { health: 'HEALTH_OK' }),
          lastChanged: clock.stamp(minute),
        },
      },
    }),
  });
}

/** While Ceph's data is unclean after one host's outage, Rook lets no OSD of another host go. */
const cephBudget =
  (osdDown: boolean): Block =>
  (scene, node, span) => {
    const others = workersOf(scene).filter((other) => other !== node);
    const host = others.findLast(({ done }) => done < span.from) ?? choiceAt(others, 1, 'second worker');
    const [pod, other] = [osdOn(scene, node, 0, span), osdOn(scene, host, 1, span)];
    const name = `rook-ceph-osd-host-${node.name}`;
    if (osdDown) other.problem = { ...span, kind: 'crash-loop' };
    scene.budgets.push({
      namespace: STORAGE,
      name,
      labels: { 'topology-location-host': node.name },
      limit: { maxUnavailable: 0 },
      pods: [pod],
      owner: CEPH,
      created: span.from,
      relaxed: span.until,
    });
    addCephCluster(scene, span, {
      ...(osdDown && { OSD_DOWN: '1 osds down' }),
      PG_DEGRADED: 'Degraded data redundancy: 5120/48000 objects degraded (10.667%), 41 pgs degraded',
    });
    return {
      pod,
      others: [osdDown ? `Pod/${other.name}` : `PodDisruptionBudget/${name}`],
      error: refused(pod),
    };
  };

/** A budget that is managed by an operator for which the plugin has no special rule. */
const unknownOperatorBudget: Block = (scene, node, span) => {
  const owner = { apiVersion: 'queues.example.com/v1', kind: 'QueueCluster', name: 'jobs' };
  const pod = addPod(
    scene,
    { ...applicationPod(scene, node, 'queues', 'jobs', 'jobs-server-0'), owner },
    span,
  );
  const { namespace, labels } = pod;
  scene.budgets.push({
    namespace,
    name: 'jobs-server',
    labels,
    limit: { minAvailable: 1 },
    pods: [pod],
    owner,
    relaxed: span.until,
  });
  return { pod, others: ['PodDisruptionBudget/jobs-server'], error: refused(pod) };
};

const sriovPause = haltedPool(
  'sriov-pause',
  'SR-IOV has paused a pool, and cannot finish with a node',
  (node, span, _, pool) => {
    pool.pauses.push(span);
    pool.marks.push({ ...span, annotations: { [SRIOV_STATE]: 'Paused' } });
    node.cordons.push(span);
    node.marks.push({ ...span, annotations: { [SRIOV_STATE]: 'Drain_Required' } });
  },
);

const nodeMaintenance = haltedPool(
  'node-maintenance',
  'A node in maintenance halts its pool',
  (node, span, scene) => {
    node.cordons.push(span);
    node.marks.push({ ...span, taints: [{ key: 'medik8s.io/drain', effect: 'NoSchedule' }] });
    scene.extras.push(
      steadyTrack(
        { apiVersion: 'nodemaintenance.medik8s.io/v1beta1', kind: 'NodeMaintenance', name: 'replace-memory' },
        span,
        {
          spec: { nodeName: node.name, reason: 'A memory module is being replaced' },
          status: { phase: 'Succeeded' },
        },
      ),
    );
  },
);

export const SAFEGUARD_FAULTS: FaultDefinition[] = [
  {
    ...drainFault('ceph-recovering', 'A drain waits while Ceph recovers', null, cephBudget(false)),
    clearsAfter: RECOVERY_MINUTES,
  },
  {
    ...drainFault(
      'ceph-osd-down',
      'A drain waits for Ceph, whose OSD is down elsewhere',
      GRACE.safeguard,
      cephBudget(true),
    ),
    // The OSD that is down may be in any pool.
    within: undefined,
  },
  standing(
    'operator-budget',
    "An unknown operator's budget allows no drain",
    GRACE.safeguard,
    unknownOperatorBudget,
  ),
  { ...sriovPause, grace: GRACE.safeguard },
  { ...nodeMaintenance, grace: GRACE.safeguard },
];
