import type { NodePlan } from '../plan/plan';
import { applicationPod } from '../scene/applications';
import type { PodPlan, Scene } from '../scene/scene';
import { NEVER, type Span } from '../spans';
import { uidOf } from '../track';
import { type Block, refused } from './drain-blockers';

const NAMESPACE = 'machines';
const API_VERSION = 'kubevirt.io/v1';
const INTERCEPTOR = 'admission webhook "virt-launcher-eviction-interceptor.kubevirt.io" denied the request';
/** A migration fails when its target pod has been unschedulable for this long, and another is made. */
const ATTEMPT = 5;
const MOST_ATTEMPTS = 60;
const KEPT_ATTEMPTS = 5;
const LICENSED = { nodeSelector: { 'example.com/licensed': 'true' } };

interface Machine {
  name: string;
  evictionStrategy: string;
  migratable: boolean;
  /** The minute from which a drain asks for it to be migrated. */
  evacuated?: number;
}

/** A running virtual machine. Returns its pod. */
export function addVirtualMachine(scene: Scene, node: NodePlan, machine: Machine, until: number): PodPlan {
  const { name, evictionStrategy, migratable, evacuated = NEVER } = machine;
  const owner = { apiVersion: API_VERSION, kind: 'VirtualMachineInstance', name };
  const pod = {
    ...applicationPod(scene, node, NAMESPACE, 'compute', `virt-launcher-${name}-t5b9n`),
    owner,
    labels: {
      'kubevirt.io': 'virt-launcher',
      'kubevirt.io/created-by': uidOf(scene.random, owner.kind, name, NAMESPACE),
      'vm.kubevirt.io/name': name,
    },
    gone: until + 0.1,
  };
  const condition = {
    type: 'LiveMigratable',
    status: 'True',
    ...(!migratable && {
      status: 'False',
      reason: 'DisksNotLiveMigratable',
      message: `cannot migrate VMI: PVC ${name}-disk is not shared, live migration requires that all PVCs must be shared (using ReadWriteMany access mode)`,
    }),
    lastTransitionTime: null,
  };
  scene.pods.push(pod);
  scene.extras.push({
    ...owner,
    namespace: NAMESPACE,
    created: pod.created,
    deleted: until,
    moments: () => [evacuated],
    bodyAt: (minute) => ({
      spec: { evictionStrategy, domain: { devices: {} } },
      status: {
        phase: 'Running',
        nodeName: node.name,
        ...(minute >= evacuated && { evacuationNodeName: node.name }),
        conditions: [condition],
      },
    }),
  });
  return pod;
}

export const unmigratableMachine: Block = (scene, node, { until }) => {
  const name = 'billing-db';
  const pod = addVirtualMachine(
    scene,
    node,
    { name, evictionStrategy: 'LiveMigrate', migratable: false },
    until,
  );
  return {
    pod,
    others: [`VirtualMachineInstance/${name}`],
    error: refused(
      pod,
      `${INTERCEPTOR}: VMI ${name} is configured with an eviction strategy but is not live-migratable`,
    ),
  };
};

function addAttempt(scene: Scene, source: PodPlan, machine: string, { from, until }: Span): void {
  const suffix = scene.random.hex(`migration/${from}`, 5);
  const name = `kubevirt-evacuation-${suffix}`;
  const migration = {
    apiVersion: API_VERSION,
    kind: 'VirtualMachineInstanceMigration',
    namespace: NAMESPACE,
    name,
  };
  scene.extras.push({
    ...migration,
    created: from,
    deleted: from + KEPT_ATTEMPTS * ATTEMPT,
    moments: () => [until],
    bodyAt: (minute) => ({
      metadata: {
        labels: { 'kubevirt.io/vmi-name': machine },
        annotations: { 'kubevirt.io/evacuationMigration': source.node.name },
      },
      spec: { vmiName: machine },
      status: { phase: minute < until ? 'Scheduling' : 'Failed' },
    }),
  });
  scene.pods.push({
    ...source,
    name: `virt-launcher-${machine}-${suffix}`,
    labels: {
      ...source.labels,
      'kubevirt.io/migrationJobUID': uidOf(scene.random, migration.kind, name, NAMESPACE),
    },
    annotations: { 'kubevirt.io/migrationJobName': name },
    created: from,
    ready: from,
    gone: until,
    problem: {
      from,
      until,
      kind: 'unschedulable',
      error: `0/${scene.nodes.length} nodes are available: 1 node(s) were unschedulable, ${scene.nodes.length - 1} node(s) didn't match Pod's node affinity/selector.`,
    },
  });
}

/** It can migrate, but only its own node fits the pod that would receive it. */
export const machineWithNoTarget: Block = (scene, node, span) => {
  const name = 'design-suite';
  const machine = { name, evictionStrategy: 'LiveMigrate', migratable: true, evacuated: span.from };
  const pod = addVirtualMachine(scene, node, machine, span.until);
  pod.spec = LICENSED;
  const end = Math.min(span.until, span.from + MOST_ATTEMPTS * ATTEMPT);
  for (let from = span.from; from < end; from += ATTEMPT)
    addAttempt(scene, pod, name, { from, until: Math.min(from + ATTEMPT, end) });
  return {
    pod,
    others: [`VirtualMachineInstance/${name}`],
    error: refused(pod, `${INTERCEPTOR}: Evacuation in progress: ${NAMESPACE}/${name}`),
  };
};
