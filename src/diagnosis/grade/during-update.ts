import { says } from '../../cluster/messages/phrases';
import { clearsByItself, type Precondition, type Refusal } from '../../cluster/messages/refusal';
import { MACHINE_CONFIG } from '../../cluster/run-levels';
import { hasLasted, latest } from '../../shared/time';
import { isSkipped } from '../../update/nodes';
import {
  isApplying,
  isAtRest,
  isMoving,
  isRollingNodes,
  type NodeStatus,
  poolFor,
  type PoolStatus,
  type Update,
} from '../../update/update';
import type { Problem } from '../detect';
import type { Facts } from '../detect/detector';
import { type ManagedCordon, notableNodes } from '../detect/node/evidence';
import { NODE_FAILURE_DETECTORS } from '../detect/node/failures';
import { awayNodeBehind } from '../detect/operator/causes';
import { needsAnAdmin } from '../detect/pool/problems';
import { GRACE, type Grace, podGrace } from '../grace';
import type { Reader } from '../reader';
import { downSince } from '../waits';
import { DRAIN_POLICIES, gradeAhead, isDrainBlocker, liesAhead } from './drains';
import { awaitedHealth, isEarlyInstall, OPERATOR_POLICIES } from './operators';
import { forEach, type GradeContext, type Policies, type Policy, policyFor } from './policy';
import { INCONCLUSIVE, type Judgement, later, quiet, routine, type Severity } from './severity';

/** A request that fails blocks nothing while an earlier update goes on. */
function ofRequest(severity: Severity, { update }: Reader): Judgement {
  if (update.stage === 'release') return severity;
  return later(severity === 'danger' ? 'warning' : severity);
}

/** Pools matter from the last run level on. Until then a fault in one is a warning of what lies ahead. */
function ofPool(severity: Severity, { update }: Reader): Judgement {
  const isReached =
    isRollingNodes(update) ||
    update.operators.some(({ name, state }) => name === MACHINE_CONFIG && state === 'updating');
  if (update.kind === 'install') return 'info';
  return isReached ? severity : later(severity === 'info' ? 'info' : 'warning');
}

/** Any degraded pool holds machine-config back. After that, only a pool with work left matters. */
function ofAwaitedPool(severity: Severity, pool: PoolStatus | undefined, reader: Reader): Judgement {
  const isAwaited = isApplying(reader.update) || !pool || (pool.unfinished && !pool.paused);
  return ofPool(isAwaited ? severity : 'info', reader);
}

export function certificateSeverity(
  problem: Problem<'node-awaits-certificate'>,
  context: GradeContext,
): Severity | undefined {
  const { isProven, since, node } = problem;
  return isProven
    ? context.after(GRACE.certificateRequest, since)
    : quiet(context.after(GRACE.nodeDown, node.config.readyChangedAt));
}

const ofController: Policy<'version-operator-down' | 'pool-controller-down'> = (problem, context) => {
  const { fault, since, isScaledDown } = problem;
  // On a single node it goes down with every reboot.
  const host = fault && awayNodeBehind(fault, context);
  if (
    isEarlyInstall(context) ||
    isAtRest(context.update) ||
    (host && isMoving(host) && !host.config.ready && !hasLasted(since, GRACE.nodeDown.warn, context.now))
  )
    return undefined;
  return isScaledDown ? 'danger' : quiet(context.after(GRACE.brokenPod, since));
};

const cordonGrace = (cordon: ManagedCordon | undefined): Grace =>
  cordon && needsAnAdmin(cordon) ? GRACE.waitingPod : GRACE.managedCordon;

/** A precondition is as grave as the refusal that it is part of, unless it only warns or will clear by itself. */
export const preconditionSeverity = (precondition: Precondition, refusal: Severity): Severity =>
  precondition.blocks && !clearsByItself(precondition) ? refusal : 'info';

/** A second update that will start unattended, perhaps hours from now, is not treated as passing. */
export function isPassingRefusal({ preconditions }: Refusal, { release }: Update): boolean {
  const blockers = preconditions.filter(({ blocks }) => blocks);
  return !release.applying && blockers.length > 0 && blockers.every(clearsByItself);
}

/** Until a release is accepted, only these can hold it up or are worth knowing while it can still be withdrawn. */
const BEFORE_ACCEPTANCE: Policies = {
  'version-operator-down': ofController,
  'release-pod-failing'({ fault }, context) {
    const severity = context.after(podGrace(fault), fault.since);
    const isStarting = severity === 'info' && (fault.type === 'creating' || fault.type === 'not-ready');
    return !isStarting && ofRequest(severity, context);
  },
  'request-invalid': (_, context) => ofRequest('danger', context),
  'request-ignored': (_, context) => ofRequest('danger', context),
  'release-refused': ({ refusal, since }, context) =>
    ofRequest(
      isPassingRefusal(refusal, context.update) ? context.after(GRACE.selfClearing, since) : 'danger',
      context,
    ),
  'release-pending': ({ since }, context) => ofRequest(context.after(GRACE.selfClearing, since), context),
  'evidence-missing': () => INCONCLUSIVE,
  // No reboot is due before the drain ends.
  'node-not-back': ({ node }, context) =>
    quiet(
      context.after(node.config.step === 'draining' ? GRACE.drain : GRACE.nodeDown, downSince(node, context)),
    ),
  'node-in-two-pools': () => later('warning'),
  'pool-paused-by-sriov': ({ pool, cordon, since }, context) =>
    pool.unfinished && ofPool(context.after(cordonGrace(cordon), since), context),
  'node-pool-awaits-node': () => INCONCLUSIVE,
  'pool-paused': ({ pool }) => pool.unfinished && routine('info'),
  ...DRAIN_POLICIES,
};

const RELEASE_POLICIES: Policies = {
  'overrides-set'({ frozen }, { update }) {
    if (frozen.length === 0 || update.kind === 'install') return isApplying(update) && routine('info');
    const isReached = frozen.some(({ state }) => state === 'updating');
    return isApplying(update) && (isReached ? 'danger' : later('warning'));
  },
  'manifest-rejected'({ passing, since }, { update, after }) {
    const grace = update.kind === 'install' ? GRACE.install : GRACE[passing ? 'failing' : 'rejectedManifest'];
    return routine(isApplying(update) ? after(grace, since, passing ? 'info' : 'warning') : 'info');
  },
  'cluster-failing'({ failure, since }, { update, after }) {
    // An Operator that is seen to be unhealthy is judged by its own clock.
    const named = 'operators' in failure ? failure.operators : [];
    const isJudged = update.operators.some(
      ({ name, unhealthyCondition }) => unhealthyCondition && named.includes(name),
    );
    if (isApplying(update) && failure.type === 'no-versions') return 'danger';
    if (!isApplying(update) || isJudged) return routine('info');
    // The Deployment has then already had its own ten minutes.
    const grace = says(failure.text, 'progress-deadline') ? GRACE.brokenPod : GRACE.failing;
    return routine(after(update.kind === 'install' ? GRACE.install : grace, since, 'warning'));
  },
  'update-stalled': ({ since }, { after }) => quiet(after(GRACE.operatorNoProgress, since)),
  'version-jump': (_, { update }) => isApplying(update) && 'info',
  'checks-waived': (_, { update }) => (update.kind === 'update' || update.kind === 'multi-arch') && 'info',
};

/** A worker that is not being updated matters only through what waits for it, such as its pool. */
const ofDownNode = (severity: Severity | undefined, node: NodeStatus): Judgement =>
  severity && (isMoving(node) || node.controlPlane ? severity : 'info');

const NODE_POLICIES: Policies = {
  // The first nodes of a new cluster take as long as a slow reboot.
  'hosted-without-nodes': ({ since }, { update, after }) =>
    after(update.kind === 'install' ? GRACE.nodeDown : GRACE.waitingPod, since),
  'node-awaits-certificate': (problem, context) =>
    ofDownNode(certificateSeverity(problem, context), problem.node),
  // The requests may be those of a new machine, so the node has its usual time to return.
  'node-name-changed': ({ node }, { after }) =>
    ofDownNode(quiet(after(GRACE.nodeDown, node.config.readyChangedAt)), node),
  'node-not-ready'({ node, since }, { update, after }) {
    // A node with no config yet is only joining.
    if (node.config.current === undefined && update.topology !== 'hosted') return undefined;
    return node.controlPlane && isApplying(update)
      ? after(GRACE.nodeDown, latest([since, update.startedAt]))
      : 'info';
  },
  'node-left-cordoned': (_, { update }) => isAtRest(update) && 'info',
  'node-daemon-down': ({ fault, since }, { after }) =>
    quiet(after(fault ? podGrace(fault) : GRACE.waitingPod, since)),
  'drain-timed-out': (_, context) => ofPool('danger', context),
  ...forEach(NODE_FAILURE_DETECTORS, ({ node, since }, context) => {
    const severity = context.after(GRACE.failedNode, since ?? node.config.cordonedAt, 'danger');
    return ofAwaitedPool(severity, poolFor(node, context.update), context);
  }),
  'node-stalled': ({ since }, { update, after }) =>
    isRollingNodes(update) && quiet(after(GRACE.poolNoProgress, since)),
  'node-reported-down': ({ operators }, context) =>
    operators.some((status) => awaitedHealth(status, context) !== 'info') && 'warning',
};

const POOL_POLICIES: Policies = {
  'pool-controller-down': ofController,
  'pool-max-unavailable-invalid'({ pool }, context) {
    if (!pool.unfinished || pool.paused) return undefined;
    // It blocks nothing while its own nodes finish, or in the first minutes of a control plane that rolls beside it.
    const isYoung = !hasLasted(pool.startedAt, GRACE.pool.warn, context.now);
    const isAhead = notableNodes(context).some(
      (node) => isMoving(node) && (isYoung || node.pool === pool.name),
    );
    return isAhead ? later('warning') : ofPool('danger', context);
  },
  'control-plane-paused'({ pool: { unfinished, nodes, done, total } }, context) {
    // A node that has begun carries on, so a pause after the last one began stops nothing.
    const hasNodesToStart = done + nodes.filter((node) => !node.reached && isMoving(node)).length < total;
    const isDue = isApplying(context.update) || context.update.stage === 'control-plane-nodes';
    return isDue && unfinished && hasNodesToStart && ofPool('danger', context);
  },
  'pool-render-failed': ({ pool, since }, context) =>
    ofAwaitedPool(context.after(GRACE.pool, since, 'warning'), pool, context),
  'os-build-failed': ({ pool }, context) => ofAwaitedPool('danger', pool, context),
  'os-build-running': ({ pool, since }, { after }) => !pool.paused && after(GRACE.osBuild, since),
  'pool-halted'({ pool, node, cordon, room, isFull, isReached, since }, { update, after }) {
    // machine-config waits until every control plane node is available, even with all of them updated.
    const isAwaited = pool.unfinished || (pool.controlPlane && isApplying(update));
    // Failed nodes that use up the room by themselves are the problem then.
    if (!isAwaited || pool.paused || room <= 0) return undefined;
    const isLeftOut = isSkipped(node) && node.config.cordoned;
    if (!isReached) return (isFull || isLeftOut) && later(isLeftOut && !cordon ? 'warning' : 'info');
    // A node that is only unready may be joining, or about to return.
    const grace = node.config.cordoned ? GRACE.pool : GRACE.waitingPod;
    const severity = after(cordon ? cordonGrace(cordon) : grace, since, 'warning');
    return (isFull || isSkipped(node)) && (cordon ? severity : quiet(severity));
  },
  'pool-degraded': ({ pool, since }, context) =>
    ofAwaitedPool(context.after(GRACE.failedNode, since, 'warning'), pool, context),
  'pool-stalled': ({ since }, { update, after }) =>
    update.nodesState === 'ready' && quiet(after(GRACE.poolNoProgress, since)),
};

/** These become as grave as the Operators that they explain. */
const whileHolding = ({ holds = [] }: Facts): Judgement => holds.length > 0 && 'info';

const hidden = (): Judgement => undefined;

const POLICIES: Policies = {
  'control-plane-machine-failed': whileHolding,
  'conversion-webhook-unreachable': whileHolding,
  'ceph-in-error': hidden,
  ...BEFORE_ACCEPTANCE,
  ...RELEASE_POLICIES,
  ...NODE_POLICIES,
  ...POOL_POLICIES,
  ...OPERATOR_POLICIES,
};

/** While a cluster is being installed, some problems are to be expected. */
const INSTALL_POLICIES: Policies = {
  ...POLICIES,
  'node-awaits-certificate': hidden,
  'node-not-ready': hidden,
  'pool-halted': hidden,
  'operator-deployment-failing': hidden,
  'daemonset-not-rolling-out': hidden,
  'operator-slow': hidden,
  'update-stalled': hidden,
};

export function duringUpdate(problem: Problem, context: GradeContext): Judgement {
  const { update, after } = context;
  if (isDrainBlocker(problem) && liesAhead(problem)) return !isAtRest(update) && gradeAhead(problem, context);
  if (update.stage === 'release') return policyFor(problem, BEFORE_ACCEPTANCE)?.(problem, context);
  const policy = policyFor(problem, update.kind === 'install' ? INSTALL_POLICIES : POLICIES);
  return policy ? policy(problem, context) : after(GRACE.failing, problem.since, 'warning');
}
