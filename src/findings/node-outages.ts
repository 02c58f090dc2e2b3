// Operators seldom name the node that they miss, so their wording and their timing have to tell.
import { changedAt } from '../cluster/conditions';
import { namesIn } from '../cluster/messages/progress';
import type { Condition } from '../cluster/objects';
import { earliest, MINUTE, type Time } from '../shared/time';
import type { NodeStatus } from '../update/nodes';
import type { OperatorStatus } from '../update/operators';
import type { Update } from '../update/update';

export interface NodeOutage {
  name: string;
  controlPlane: boolean;
  at: Time;
}

const ABOUT_CONTROL_PLANE = /NodeController|quorum|member|instances are unavailable|RequiredPools/i;
const ABOUT_EVERY_NODE = /DaemonSet|RolloutHung/i;
const ABOUT_ANY_NODE = /\bnodes?\b|replica|UnavailablePod|DNSDegraded/i;

/** Each runs one member on every control plane node. */
export const STATIC_POD_OPERATORS = new Set([
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
]);

/** The drain before a reboot already takes pods away. */
const LEAD_MINUTES = 15;
/** A pod that can run elsewhere has moved by then, so later trouble has another cause. */
const LAG_MINUTES = 30;

const wordsOf = ({ reason = '', message = '' }: Condition): string => `${reason} ${message}`;

export const describesMissingNode = (trouble: Condition): boolean =>
  [ABOUT_CONTROL_PLANE, ABOUT_EVERY_NODE, ABOUT_ANY_NODE].some((pattern) => pattern.test(wordsOf(trouble)));

/** A node that is ready has been unavailable to pods since its cordon. */
export const outagesOf = (nodes: readonly NodeStatus[], { startedAt }: Update): NodeOutage[] =>
  nodes.map(({ name, controlPlane, config }) => ({
    name,
    controlPlane,
    at: config.ready ? (config.cordonedAt ?? startedAt) : config.readyChangedAt,
  }));

function likelyFollows(operator: string, trouble: Condition, { controlPlane, at }: NodeOutage): boolean {
  const lag = ((changedAt(trouble) ?? 0) - (at ?? Infinity)) / MINUTE;
  if (lag < -LEAD_MINUTES) return false;
  const isSoonAfter = lag <= LAG_MINUTES;
  if (controlPlane)
    return describesMissingNode(trouble) || (isSoonAfter && STATIC_POD_OPERATORS.has(operator));
  const words = wordsOf(trouble);
  return (
    ABOUT_EVERY_NODE.test(words) ||
    (isSoonAfter && ABOUT_ANY_NODE.test(words) && !ABOUT_CONTROL_PLANE.test(words))
  );
}

/** The operators that name one of these nodes, or that name none and turned unhealthy in that way when it went. */
export function operatorsMissing(
  outages: readonly NodeOutage[],
  { operators, nodes }: Update,
): OperatorStatus[] {
  return operators.filter(({ name: operator, trouble }) => {
    if (!trouble || outages.length === 0) return false;
    const named = namesIn(trouble.message);
    const isNamed = ({ name }: { name: string }): boolean => named.has(name);
    return (
      outages.some(isNamed) ||
      (outages.some((outage) => likelyFollows(operator, trouble, outage)) && !nodes.some(isNamed))
    );
  });
}

export const downSince = (nodes: readonly NodeStatus[]): Time =>
  earliest(nodes.map(({ config }) => config.readyChangedAt));
