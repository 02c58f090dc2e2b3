// The tests by which a cause claims later findings as its symptoms.
import { changedAt } from '../cluster/conditions';
import type { Condition } from '../cluster/objects';
import { mentions } from '../cluster/progress-message';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { earliest, MINUTE, type Time } from '../cluster/time';
import type { NodeStatus } from '../update/nodes';
import type { Update } from '../update/update';
import { type Finding, namesOf } from './finding';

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
  'operator-unavailable',
  'operator-degraded',
  'operator-slow',
  'update-stalled',
  'cluster-failing',
);

/** What those operators, and the cluster about them, report when something beneath them is wrong. */
export const troubleOfOperators = (names: readonly string[]): Explains =>
  naming('ClusterOperator', names, OPERATOR_SYMPTOMS);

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

/** What follows when those nodes cannot finish their update. */
export function troubleOfNodes(nodes: readonly NodeStatus[]): Explains {
  const holdsMachineConfig = nodes.some(({ controlPlane, config }) => controlPlane || config.failed);
  return anyOf(
    naming('Node', namesOfNodes(nodes), ofRules('drain-timed-out', 'drain-slow', 'pool-halted')),
    (other) =>
      other.rule !== 'pool-halted' &&
      troubleOfPools(
        nodes.map(({ pool }) => pool),
        holdsMachineConfig,
      )(other),
  );
}

const ABOUT_NODES =
  /\bnodes?\b|NodeController|quorum|member|replica|UnavailablePod|instances are unavailable|DaemonSet|RolloutHung|RequiredPools/i;

/** Worded as operators word the loss of a node. */
export const soundsLikeNodeLoss = ({ reason = '', message = '' }: Condition): boolean =>
  ABOUT_NODES.test(`${reason} ${message}`);

const DRAIN_LEAD_MINUTES = 15;

/** The operators that name one of these nodes, or that turned unhealthy in that way when it went. */
export function operatorsHurtBy(
  nodes: readonly { name: string }[],
  lostAt: Time,
  { operators }: Update,
): string[] {
  const isHurt = (trouble: Condition): boolean =>
    nodes.some(({ name }) => mentions(trouble.message ?? '', name)) ||
    (lostAt !== undefined &&
      soundsLikeNodeLoss(trouble) &&
      (changedAt(trouble) ?? 0) >= lostAt - DRAIN_LEAD_MINUTES * MINUTE);
  return operators.filter(({ trouble }) => trouble && isHurt(trouble)).map(({ name }) => name);
}

export const lostAt = (nodes: readonly NodeStatus[]): Time =>
  earliest(nodes.map(({ config }) => config.readyChangedAt));

/** All that follows from those nodes being down. */
export function troubleOfLostNodes(nodes: readonly NodeStatus[], update: Update): Explains {
  const controlPlane = nodes.some((node) => node.controlPlane);
  const hurt = operatorsHurtBy(nodes, lostAt(nodes), update);
  return anyOf(
    naming('Node', namesOfNodes(nodes), ({ rule }) => /^(drain|node-(not|daemon|reported))/.test(rule)),
    troubleOfOperators(hurt),
    naming('ClusterOperator', hurt, ofRules('operator-pod-unschedulable', 'operator-pod-not-ready')),
    (other) => controlPlane && namesOf(other, 'PodDisruptionBudget').some((name) => name.includes('guard')),
  );
}

export const namesOneOf = (nodes: readonly NodeStatus[]): Explains =>
  naming('Node', namesOfNodes(nodes), () => true);
