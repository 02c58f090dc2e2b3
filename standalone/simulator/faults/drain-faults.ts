import type { NodePlan } from '../plan/plan';
import { isAtLeast } from '../releases';
import { MACHINE_CONFIG_NAMESPACE } from '../scene/deployments';
import { named, type Scene } from '../scene/scene';
import { after, NEVER, type Span } from '../spans';
import {
  type Block,
  type Blocker,
  finalizer,
  impossibleBudget,
  replicasNeverReady,
  spentBudget,
  twoBudgets,
  webhook,
} from './drain-blockers';
import { type FaultDefinition, GRACE, type Grace } from './fault';
import { failNode, victimNode } from './victim-node';
import { machineWithNoTarget, unmigratableMachine } from './virtual-machines';

/** The node stays Working for this long before it is called Degraded. */
const DRAIN_TIMEOUT = 60;

function reportDrain(scene: Scene, node: NodePlan, span: Span, { pod, error }: Blocker): void {
  const message = `failed to drain node: ${node.name} after 1 hour. Please see machine-config-controller logs for more information`;
  const timedOut = after(DRAIN_TIMEOUT, span);
  scene.drainErrors.set(node.name, { ...span, error });
  failNode(node, timedOut, message);
  const warning = {
    namespace: MACHINE_CONFIG_NAMESPACE,
    about: { kind: 'Node', name: node.name },
    type: 'Warning',
  } as const;
  const events = [
    {
      ...warning,
      ...after(isAtLeast(scene.origin.version, 19) ? 10 : NEVER, span),
      reason: 'DrainThresholdExceeded',
      message: `Drain of node ${node.name} has run for over 10 minutes, waiting on ${pod.namespace}/${pod.name}: ${error}`,
    },
    { ...warning, ...timedOut, reason: 'FailedToDrain', message },
  ];
  scene.events.push(...events.filter(({ from, until }) => from < until));
  scene.alerts.push({
    ...timedOut,
    labels: { alertname: 'MCCDrainError', severity: 'warning', exported_node: node.name },
    summary: 'A node failed to drain.',
    runbook: 'machine-config-operator/MachineConfigControllerDrainError',
  });
}

export const drainFault = (
  name: string,
  title: string,
  grace: Grace | null,
  block: Block,
): FaultDefinition => ({
  name,
  title,
  grace,
  within: 'worker-pool',
  inject(healthy, at) {
    const { pool, node: victim } = victimNode(
      healthy,
      at,
      ({ node }) => node.roles.includes('worker') && node.cordoned !== NEVER,
    );
    const degraded = victim.cordoned + DRAIN_TIMEOUT;
    return {
      start: victim.cordoned,
      holds: {
        [`drain/${victim.name}`]: victim.cordoned,
        [`spare-lane/${pool.name}`]: degraded,
        'operator/machine-config': degraded,
      },
      show(scene, span) {
        const node = named(scene.nodes, victim.name);
        const blocker = block(scene, node, span);
        reportDrain(scene, node, span, blocker);
        return [`Node/${node.name}`, `Pod/${blocker.pod.name}`, ...(blocker.others ?? [])];
      },
    };
  },
});

export const standing: typeof drainFault = (...parts) => ({ ...drainFault(...parts), preexisting: true });

export const DRAIN_FAULTS: FaultDefinition[] = [
  standing('drain-blocked', 'A budget can never allow a drain', GRACE.impossibleDrain, impossibleBudget),
  drainFault(
    'replicas-never-ready',
    'A drain waits for a replica that cannot start',
    GRACE.waitingDrain,
    replicasNeverReady,
  ),
  standing('two-budgets', 'A pod is under two budgets', GRACE.impossibleDrain, twoBudgets),
  drainFault('finalizer', 'A pod never terminates', GRACE.waitingDrain, finalizer),
  {
    ...drainFault('webhook', 'A webhook refuses an eviction', null, webhook),
    // Only a MachineConfigNode shows the refusal before the ten-minute event does.
    requires: (spec) => ({
      ...spec,
      machineConfigNodes: spec.from && !isAtLeast(spec.from, 19) ? 'v1alpha1' : 'v1',
    }),
  },
  standing('unmigratable-vm', 'A virtual machine cannot migrate', GRACE.impossibleDrain, unmigratableMachine),
  drainFault(
    'migration-no-target',
    'A virtual machine has nowhere to migrate to',
    GRACE.waitingDrain,
    machineWithNoTarget,
  ),
  standing('spent-budget', 'A replica has crashed for hours, and spent its budget', null, spentBudget),
];
