// What stands only in the way of a minor update.
import { changedAt, conditionIf, conditionsOf } from '../../../cluster/conditions';
import { says } from '../../../cluster/messages/phrases';
import type {
  ClusterOperator,
  ClusterServiceVersion,
  Condition,
  Subscription,
} from '../../../cluster/objects';
import { ADMIN_ACKS, ADMIN_GATES, OPERATORS, ORIGINAL_CSVS } from '../../../cluster/queries';
import { nodeResource, type Resource, resourceOf, VERSION_RESOURCE } from '../../../cluster/resource';
import {
  allowedKubeletSkew,
  kubernetesMinorOf,
  minorOf,
  minorsBetween,
  nextMinorOf,
  NODE_POOL_SKEW,
} from '../../../cluster/versions';
import { compareNames, unique, uniqueBy } from '../../../shared/ordering';
import { minorsBehind } from '../../../update/paused-pools';
import { poolFor } from '../../../update/update';
import { isPreflight, type MissingData, missingIn, type Reader, readOnce } from '../../reader';
import { limitsIn, readSuccessors, type Successor } from '../add-on/limits';
import { readAlerts } from '../alerts';
import { type DetectorContext, type Facts, ownFault } from '../detector';
import type { OnNode } from '../node/evidence';
import { unmanagedOverrides } from '../release/applying';

/** An Operator that OLM v0 installed. OLM v1 keeps its limits in Secrets, so only cluster Operator `olm` tells those. */
export interface AddOn {
  csv: ClusterServiceVersion;
  /** A major and a minor. Undefined when it is malformed or given twice, which OLM takes to block every minor update. */
  maxVersion: string | undefined;
  subscription: Subscription | undefined;
  /** The later versions that its catalog has, the oldest first. Undefined if that was not read. */
  successors: Successor[] | undefined;
}

interface RemovedApi {
  /** A Kubernetes version. */
  removedIn: string;
  /** Empty where the cluster records none. */
  callers: string[];
}

interface NotUpgradeable {
  condition: Condition | undefined;
  /** Left out where the condition is ClusterVersion's own. */
  operator?: ClusterOperator;
}

const MAX_CALLERS = 10;
/** These list every API that is served, and stop when it is gone. */
const IGNORED_CALLERS = new Set([
  'system:kube-controller-manager',
  'system:cluster-policy-controller',
  'system:serviceaccount:kube-system:generic-garbage-collector',
  'system:serviceaccount:kube-system:namespace-controller',
]);

export const ACKS_RESOURCE: Resource = {
  kind: 'ConfigMap',
  name: 'admin-acks',
  namespace: 'openshift-config',
};

/** Those that declare the last OpenShift version that they support. Read before an update, and while one is refused. */
export const readAddOns = readOnce((reader): { addOns: AddOn[]; missing: MissingData[] } => {
  const csvs = reader.ask(ORIGINAL_CSVS, isPreflight(reader) || reader.update.request?.refusal !== undefined);
  const addOns = csvs.items.flatMap((csv) => {
    const limits = limitsIn(csv.metadata.annotations?.['operatorframework.io/properties']);
    if (limits.length === 0) return [];
    const { name, namespace } = csv.metadata;
    const subscription = reader
      .ask({ kind: 'Subscription', listOnly: true })
      .items.find(
        ({ metadata, status }) => metadata.namespace === namespace && status?.installedCSV === name,
      );
    const maxVersion = limits.length === 1 ? limits[0] : undefined;
    return { csv, maxVersion, subscription, successors: readSuccessors(csv, subscription, reader) };
  });
  return { addOns, missing: missingIn(csvs) };
});

export const addOnsBlocking = (version: string | undefined, reader: Reader): AddOn[] =>
  readAddOns(reader).addOns.filter(({ maxVersion }) => (minorsBetween(maxVersion, version) ?? 1) > 0);

export const addOnResources = ({ csv, subscription }: AddOn): [Resource, ...Resource[]] => [
  resourceOf('ClusterServiceVersion', csv),
  ...(subscription ? [resourceOf('Subscription', subscription)] : []),
];

/** What lies behind ClusterVersion's Upgradeable=False. */
export const readUpgradeable = readOnce(({ ask, update }) => {
  const gates = ask(ADMIN_GATES);
  const acks = ask(ADMIN_ACKS);
  const all = acks.state === 'loading' ? [] : Object.entries(gates.items[0]?.data ?? {}).sort();
  const prefix = `ack-${minorOf(update.release.version) ?? ''}-`;
  return {
    // Add-ons count too. Newer clusters do not name the Operator, so its own condition is what tells.
    operators: ask(OPERATORS).items.filter((one) => conditionIf(one, 'Upgradeable', 'False')),
    openGates: all.filter(([key]) => key.startsWith(prefix) && acks.items[0]?.data?.[key] !== 'true'),
    areGatesRead: gates.state === 'ready',
    // Without the acknowledgments, every gate looks open.
    areAcksRead: acks.state === 'ready',
    missing: missingIn(gates, acks),
  };
});

function removedApisInUse(context: DetectorContext): (Facts & RemovedApi)[] {
  const counts = context.ask({ kind: 'APIRequestCount', listOnly: true });
  const api = (name: string): Facts => ({ object: { kind: 'APIRequestCount', name }, acceptAs: name });
  const counted = counts.items.flatMap(({ metadata, status }) => {
    const { removedInRelease: removedIn, requestCount, currentHour, last24h } = status ?? {};
    if (!removedIn || !requestCount) return [];
    const all = [currentHour, ...(last24h ?? [])]
      .flatMap((hour) => hour?.byNode ?? [])
      .flatMap(({ byUser }) => byUser ?? [])
      .flatMap(({ username, userAgent, requestCount }) =>
        username && requestCount ? { username, userAgent } : [],
      );
    const users = uniqueBy(all, ({ username }) => username)
      .filter(({ username }) => !IGNORED_CALLERS.has(username))
      .sort((a, b) => compareNames(a.username, b.username));
    const evidence = users
      .slice(0, MAX_CALLERS)
      .map((user) => user.userAgent && `${user.username}: ${user.userAgent}`);
    const callers = users.map(({ username }) => username);
    return users.length > 0 || all.length === 0
      ? { ...api(metadata.name), evidence, removedIn, callers }
      : [];
  });
  if (counted.length > 0 || counts.state === 'ready') return counted;
  // The alerts tell the same without the callers, and more users may read them.
  const names = readAlerts(context)
    .items.filter(({ labels }) => labels.alertname === 'APIRemovedInNextReleaseInUse')
    .map(({ labels }) => [labels.resource, labels.version, labels.group].filter(Boolean).join('.'));
  const removedIn = `1.${kubernetesMinorOf(nextMinorOf(context.update.release.version)) ?? ''}`;
  return unique(names).map((name) => ({ ...api(name), removedIn, callers: [] }));
}

export const MINOR_UPDATE_DETECTORS = {
  'next-acknowledgement-needed': ownFault<{ gate?: string; text: string }>('start', (context) => {
    const { openGates, areAcksRead, missing } = readUpgradeable(context);
    context.require(missing);
    const asked = conditionsOf(context.update.version).find(
      ({ type, status, reason }) =>
        type.startsWith('Upgradeable') && status === 'False' && reason === 'AdminAckRequired',
    );
    const gates = (asked ?? areAcksRead) ? openGates : [];
    if (gates.length === 0 && asked) return [{ object: ACKS_RESOURCE, text: asked.message ?? '' }];
    return gates.map(([gate, text]) => ({ object: ACKS_RESOURCE, gate, text }));
  }),

  'next-add-on-incompatible': ownFault<AddOn>('start', (context) => {
    context.require(readAddOns(context).missing);
    return addOnsBlocking(context.minorTarget, context).map((addOn) => {
      const [object, ...related] = addOnResources(addOn);
      return { ...addOn, object, related, acceptAs: object.name, needsNewerAddOn: true };
    });
  }),

  'next-removed-api': ownFault<RemovedApi>('start', (context) =>
    removedApisInUse(context).filter(
      ({ removedIn }) => (minorsBetween(removedIn, context.minorTarget) ?? -1) >= 0,
    ),
  ),

  'next-kubelet-skew': ownFault<OnNode & { allowed: number }>('start', ({ update, minorTarget }) => {
    const allowed = update.topology === 'hosted' ? NODE_POOL_SKEW : allowedKubeletSkew(minorTarget);
    return update.nodes
      .filter((node) => minorsBehind(node, minorTarget) > allowed)
      .map((node) => {
        const isCuredByUpdate = update.topology !== 'hosted' && !poolFor(node, update)?.paused;
        return { object: nodeResource(node), sharedCause: node.pool ?? '', isCuredByUpdate, node, allowed };
      });
  }),

  'next-not-upgradeable': ownFault<NotUpgradeable>('start', (context) => {
    const { update, minorTarget } = context;
    const { operators, areAcksRead, openGates } = readUpgradeable(context);
    const objections = operators.map((operator) => {
      const condition = conditionIf(operator, 'Upgradeable', 'False');
      const { reason = '' } = condition ?? {};
      const addOns = reason === 'IncompatibleOperatorsInstalled' ? addOnsBlocking(minorTarget, context) : [];
      const nodes = reason.startsWith('KubeletMinorVersion') ? update.nodes : [];
      const object = resourceOf('ClusterOperator', operator);
      const waitsFor = [object, ...addOns.flatMap(addOnResources), ...nodes.map(nodeResource)];
      return { object, since: changedAt(condition), waitsFor, condition, operator };
    });
    // The cluster's own Upgradeable=False counts where no Operator, gate or override accounts for all of it.
    const condition = conditionIf(update.version, 'Upgradeable', 'False');
    const isAck = condition?.reason === 'AdminAckRequired' || (areAcksRead && openGates.length > 0);
    const isAccountedFor = isAck || operators.length > 0 || unmanagedOverrides(update).length > 0;
    const isOwn = condition && (!isAccountedFor || says(condition.message, 'deletions-pending'));
    const own = isOwn ? [{ object: VERSION_RESOURCE, since: changedAt(condition), condition }] : [];
    return [...objections, ...own].map((facts) => ({ ...facts, isRestatement: true }));
  }),
};
