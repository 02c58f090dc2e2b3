import type { Facts } from '../../diagnosis/detect/detector';
import { readOperators } from '../../diagnosis/detect/operator/evidence';
import { isFromReboots } from '../../diagnosis/detect/operator/missing-nodes';
import { type OnOperator, OPERATOR_DETECTORS } from '../../diagnosis/detect/operator/problems';
import { hasOutlastedUpdate } from '../../diagnosis/grade/operators';
import type { Grade } from '../../diagnosis/grade/severity';
import { nameList, sentences } from '../../shared/text';
import { isAfter } from '../../shared/time';
import { isApplying } from '../../update/update';
import { ocColumns } from '../commands';
import { withLeads } from '../leads';
import { diskPressureRemedy } from '../scheduling';
import {
  askSupport,
  changeInfrastructure,
  interrupt,
  readKubeletLog,
  readRuntimeLog,
  type Step,
} from '../steps';
import { type Advice, type AdviceContext, type Checks, type Explanation, idsOf } from './advice';

function consequence({ status, severity }: OnOperator & Grade, context: AdviceContext): string | undefined {
  const { update, isPreflight, t } = context;
  if (isPreflight) return t('An update waits at this Operator until it is healthy.');
  if (update.stage === 'none') return undefined;
  if (!isApplying(update)) return t('It does not block the remaining nodes.');
  if (status.notAwaited === 'overridden') return t('An override keeps the update from waiting for it.');
  if (status.state === 'waiting')
    return t('The update has not reached it yet, and will wait there until it is healthy.');
  if (severity !== 'info') return t('The update cannot continue until the Operator is healthy.');
  if (!isAfter(status.unhealthySince, update.startedAt))
    return t('That began before this update, and its new version may clear it.');
  if (hasOutlastedUpdate(status, context)) return t('That has lasted longer than is usual in an update.');
  return isFromReboots(status.unhealthyCondition, context)
    ? t('That is expected while a node drains or reboots.')
    : t('That is common for a few minutes during an update.');
}

function unhealthyOperator(problem: Facts & OnOperator & Grade, context: AdviceContext): Explanation {
  const { status, severity } = problem;
  const { name, health } = status;
  const { t } = context;
  const otherwise =
    health === 'degraded'
      ? t('Cluster Operator {{name}} is degraded', { name })
      : t('Cluster Operator {{name}} reports an unknown status', { name });
  const missing = severity === 'info' ? [] : (readOperators(context).get(name)?.missing ?? []);
  const title =
    health === 'unavailable' ? t('Cluster Operator {{name}} is not available', { name }) : otherwise;
  return withLeads({ title, detail: consequence(problem, context), missing }, problem, context);
}

export const OPERATOR_ADVICE = {
  'operator-dependency-failing'(problem, context) {
    const { status, operators, host: node } = problem;
    const { t } = context;
    const values = { name: status.name, node, names: nameList(operators, t) };
    const title = node
      ? t('Cluster Operator {{name}} fails on node {{node}}, and others depend on it', values)
      : t('Cluster Operator {{name}} is failing, and others depend on it', values);
    const detail = t('The errors of these cluster Operators likely come from it: {{names}}.', values);
    return withLeads({ title, detail }, problem, context);
  },

  'node-fails-operators'({ node: { name, config }, operators, fault }, { t }) {
    const full = config.pressure === 'DiskPressure' ? diskPressureRemedy([name], t) : undefined;
    const before = t('Fix what the logs name. Go on to a reboot only if they name nothing.');
    const byLogs: Step[] = [
      readKubeletLog(name, t),
      readRuntimeLog(name, t),
      { action: 'reboot-node', node: name, before },
    ];
    const names = nameList(operators, t);
    return {
      title: t('Pods of the platform fail on node {{name}}', { name }),
      detail: sentences(
        t(
          'The faults of these cluster Operators are all on this node, so the node is the likely cause: {{names}}.',
          { names },
        ),
        full?.meaning,
      ),
      // With no known error the pods only show that the node is at fault, and the node is what to repair.
      remedy: full?.steps ?? (fault?.message?.error ? undefined : byLogs),
    };
  },

  'pod-network-broken'({ unreached, operators }, { update, t }) {
    const names = nameList(unreached, t);
    const hasNewOs = update.nodes.some(({ reached }) => reached);
    const driver = t(
      'If it began when nodes booted the new OS, suspect their network driver: compare ethtool -k between an updated node and an older one, and turn off the offload of UDP tunnels.',
    );
    return {
      title: t('Pods cannot reach each other over the pod network'),
      detail: sentences(
        names
          ? t("The cluster's own connectivity checks do not reach the pods on {{names}}.", { names })
          : t('The pods of several Operators are ready, and none of them answers.'),
        t('The errors of these cluster Operators likely come from it: {{names}}.', {
          names: nameList(operators, t),
        }),
      ),
      steps: [
        {
          text: t('See between which nodes connections fail'),
          command: ocColumns(
            'podnetworkconnectivitychecks',
            'REACHABLE:.status.conditions[0].status',
            'openshift-network-diagnostics',
          ),
        },
        changeInfrastructure(
          t(
            "Let the overlay's traffic pass between all nodes: open UDP port 6081, or 4789 with OpenShift SDN, and make the network's MTU at least 100 more than the cluster's.",
          ),
        ),
        hasNewOs && interrupt(driver),
        askSupport(t),
      ],
    };
  },

  'operators-share-error'(problem, context) {
    const { subjects: names, t } = context;
    const title = t('Cluster Operators {{names}} fail with the same error', { names });
    return withLeads({ title }, problem, context);
  },

  'ingress-down'(problem, context) {
    const { t } = context;
    const names = nameList(problem.operators, t);
    const title = t('Cluster Operator ingress is not healthy, and routes do not answer');
    const detail = t('These cluster Operators probe routes, and likely fail because of it: {{names}}.', {
      names,
    });
    return withLeads({ title, detail }, problem, context);
  },

  'operator-unavailable': unhealthyOperator,
  'operator-degraded': unhealthyOperator,
} satisfies Advice;

export const OPERATOR_CHECKS: Checks = {
  /** A cluster Operator is degraded or unavailable. Any update stops when it gets there. */
  'next-operator-unhealthy': {
    label: (t) => t('Cluster Operator health'),
    problems: idsOf(OPERATOR_DETECTORS),
    lists: ['ClusterOperator'],
  },
};
