// The tests by which a cause claims later findings as its symptoms.
import type { Pod } from '../cluster/objects';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { earliest, type Time } from '../cluster/time';
import type { NodeStatus } from '../update/nodes';
import type { Update } from '../update/update';
import { type Finding, namesOf } from './finding';
import { lossesOf, operatorsHurtBy } from './node-loss';

export type Explains = (other: Finding) => boolean;

export const anyOf =
  (...tests: Explains[]): Explains =>
  (other) =>
    tests.some((test) => test(other));

export const ofRules =
  (...rules: string[]): Explains =>
  ({ rule }) =>
    rules.includes(rule);

function naming(kind: string, names: readonly string[], scope: Explains): Explains {
  const wanted = new Set(names);
  return (other) => scope(other) && namesOf(other, kind).some((name) => wanted.has(name));
}

const OPERATOR_SYMPTOMS = ofRules(
  'operator-deployment-failing',
  'daemonset-not-rolling-out',
  'ingress-down',
  'operator-unavailable',
  'operator-degraded',
  'operator-slow',
  'update-stalled',
  'cluster-failing',
);

/** What those operators, and the cluster about them, report when something beneath them is wrong. */
export const troubleOfOperators = (names: readonly string[]): Explains =>
  naming('ClusterOperator', names, OPERATOR_SYMPTOMS);

/** An operator's rules see those pods too, as they run in its namespace. */
export const troubleOfPods = (pods: readonly Pod[]): Explains =>
  naming(
    'Pod',
    pods.map(({ metadata }) => metadata.name),
    ({ rule }) => rule.startsWith('operator-pod-'),
  );

const POOL_SYMPTOMS = ofRules('pool-halted', 'pool-degraded', 'pool-stalled');

/** A pool that cannot go on. machine-config waits for the control plane's pools, and for any degraded one. */
export function troubleOfPools(
  pools: readonly (string | undefined)[],
  holdsMachineConfig: boolean,
): Explains {
  const names = pools.filter((name) => name !== undefined);
  return anyOf(
    naming('MachineConfigPool', names, POOL_SYMPTOMS),
    troubleOfOperators(holdsMachineConfig ? [MACHINE_CONFIG] : []),
  );
}

const namesOfNodes = (nodes: readonly NodeStatus[]): string[] => nodes.map(({ name }) => name);

/** What operators report, and which of their pods wait, while those nodes take no pods. */
function troubleOfAbsence(nodes: readonly NodeStatus[], update: Update): Explains {
  const hurt = operatorsHurtBy(lossesOf(nodes, update), update);
  return anyOf(
    troubleOfOperators(hurt),
    naming('ClusterOperator', hurt, ofRules('operator-pod-unschedulable', 'operator-pod-not-ready')),
  );
}

/** The API servers have one pod for each control plane node, so even a cordon there degrades their operators. */
export const troubleOfCordons = (nodes: readonly NodeStatus[], update: Update): Explains =>
  troubleOfAbsence(
    nodes.filter(({ controlPlane, config }) => controlPlane && config.cordoned),
    update,
  );

/** What follows when those nodes cannot finish their update. */
export function troubleOfNodes(nodes: readonly NodeStatus[], update: Update): Explains {
  const holdsMachineConfig = nodes.some(({ controlPlane, config }) => controlPlane || config.failed);
  const ofPools = troubleOfPools(
    nodes.map(({ pool }) => pool),
    holdsMachineConfig,
  );
  return anyOf(
    naming(
      'Node',
      namesOfNodes(nodes),
      ofRules('drain-timed-out', 'drain-slow', 'node-stalled', 'pool-halted'),
    ),
    (other) => other.rule !== 'pool-halted' && ofPools(other),
    troubleOfCordons(nodes, update),
  );
}

export const lostAt = (nodes: readonly NodeStatus[]): Time =>
  earliest(nodes.map(({ config }) => config.readyChangedAt));

/** All that follows from those nodes being down. */
export function troubleOfLostNodes(nodes: readonly NodeStatus[], update: Update): Explains {
  const controlPlane = nodes.some((node) => node.controlPlane);
  return anyOf(
    naming('Node', namesOfNodes(nodes), ({ rule }) =>
      /^(drain|node-(not|daemon|reported)|version-operator-down)/.test(rule),
    ),
    troubleOfAbsence(nodes, update),
    (other) => controlPlane && namesOf(other, 'PodDisruptionBudget').some((name) => name.includes('guard')),
  );
}
