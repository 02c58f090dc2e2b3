import { type AdmissionChange, admissionChangeOf, sccOf } from '../../cluster/admission';
import { consolePath, logPath, previousLogPath } from '../../cluster/console-paths';
import { isBroken, type PodFault } from '../../cluster/pod-fault';
import { nodeResource, type Resource, resourceOf } from '../../cluster/resource';
import { eventText, type FaultyPod } from '../../evidence/pod-faults';
import { sentences } from '../../shared/format';
import type { Translate } from '../../shared/translate';
import type { Step } from '../finding';
import { type Grace, GRACE } from '../grace';
import { ocOn } from './commands';
import { errorAdvice } from './errors';
import { admissionChangeAdvice, sccResource } from './errors/admission';
import { type Advice, onNode, type Site } from './errors/advice';
import { pullByHand, readRuntimeLog } from './errors/pulls';
import { schedulingAdvice } from './scheduling';
import { fixWhatLogNames } from './support';

export const graceFor = (fault: PodFault): Grace => (isBroken(fault) ? GRACE.brokenPod : GRACE.waitingPod);

function crashSentence({ pod, container }: PodFault, t: Translate): string {
  const exit = container?.state?.terminated ?? container?.lastState?.terminated;
  return sentences(
    t('Container {{container}} of pod {{pod}} is in CrashLoopBackOff after {{count}} restarts.', {
      container: container?.name,
      pod: pod.metadata.name,
      count: container?.restartCount ?? 0,
      defaultValue_one:
        'Container {{container}} of pod {{pod}} is in CrashLoopBackOff after {{count}} restart.',
    }),
    exit &&
      t('It last exited with code {{code}} ({{reason}}).', {
        code: exit.exitCode ?? '?',
        reason: exit.reason ?? 'Unknown',
      }),
  );
}

function podFaultSentence(fault: PodFault, t: Translate): string {
  const pod = fault.pod.metadata.name;
  const reason = fault.container?.state?.waiting?.reason ?? 'Pending';
  switch (fault.type) {
    case 'crash-loop':
      return crashSentence(fault, t);
    case 'image-pull':
      return t('Pod {{pod}} cannot pull image {{image}} ({{reason}}).', {
        pod,
        image: fault.container?.image ?? '',
        reason,
      });
    case 'unschedulable':
      return t('Pod {{pod}} cannot be scheduled: {{message}}', { pod, message: fault.text });
    case 'creating':
      return t('Pod {{pod}} has a node, but its containers have not started ({{reason}}).', { pod, reason });
    case 'not-ready':
      return t('Pod {{pod}} is running, but does not become ready.', { pod });
  }
}

export const podFaultEvidence = ({ text, container, event }: FaultyPod): (string | undefined)[] => [
  text,
  container?.lastState?.terminated?.message,
  event && eventText(event),
];

export const siteOf = ({ pod, container, isOfRelease }: FaultyPod): Site => ({
  node: pod.spec?.nodeName,
  namespace: pod.metadata.namespace,
  image: container?.image,
  object: resourceOf('Pod', pod),
  pod,
  isOfRelease,
});

/** A policy can change anything in a pod, but SecurityContextConstraints only how it runs, and an add-on brings its own. */
function changeOf({ pod, type, error, isOfRelease }: FaultyPod): AdmissionChange | undefined {
  const change = admissionChangeOf(pod);
  const isBeside = !isOfRelease || error !== undefined || type === 'image-pull' || type === 'unschedulable';
  return change?.by === 'SecurityContextConstraints' && isBeside ? undefined : change;
}

/** Admission runs only when a pod is created. */
const recreate = ({ pod }: PodFault, t: Translate): Step => ({
  action: 'delete-pod',
  pod,
  text: t('Then delete the pod, so that its replacement goes through admission again'),
});

const hasWrongScc = ({ error, isOfRelease }: FaultyPod): boolean =>
  isOfRelease && error?.family === 'wrong-scc';

function causeOf(fault: FaultyPod, t: Translate): Advice | undefined {
  const own =
    fault.type === 'unschedulable' ? schedulingAdvice(fault, t) : errorAdvice(fault.error, siteOf(fault), t);
  const change = changeOf(fault);
  const changed = change && admissionChangeAdvice(change, fault.pod.metadata.namespace ?? '', t);
  if (own && changed)
    return {
      meaning: sentences(own.meaning, changed.meaning),
      steps: [...own.steps, ...changed.steps.slice(-1)],
    };
  const advice = own ?? changed;
  const needsNewPod = changed !== undefined || hasWrongScc(fault);
  return advice && needsNewPod ? { ...advice, steps: [...advice.steps, recreate(fault, t)] } : advice;
}

/** The fault, and what its error means. An error that no family knows is quoted. */
export function podFaultDetail(fault: FaultyPod, t: Translate): string {
  const { container, event, error, type } = fault;
  const words =
    container?.lastState?.terminated?.message ?? event?.message ?? container?.state?.waiting?.message;
  const isQuoted = !error && type !== 'unschedulable' && words && !words.toLowerCase().startsWith('back-off');
  return sentences(
    podFaultSentence(fault, t),
    causeOf(fault, t)?.meaning,
    isQuoted && t('The message is: {{words}}', { words }),
  );
}

/** The objects beyond the pod that its fault leads to. */
export function podFaultResources(fault: FaultyPod): Resource[] {
  const { pod, claim, fullNodes } = fault;
  const isAboutScc = hasWrongScc(fault) || changeOf(fault)?.by === 'SecurityContextConstraints';
  const scc = isAboutScc ? sccOf(pod) : undefined;
  return [
    ...(claim ? [claim.resource] : []),
    ...fullNodes.map((name) => nodeResource({ name })),
    ...(scc ? [sccResource(scc)] : []),
  ];
}

function lookAt({ pod: found, container: status, type }: PodFault, t: Translate): Step {
  const pod = resourceOf('Pod', found);
  const container = status?.name;
  if (container && type === 'crash-loop')
    return {
      text: t('Read the log of the last crash of container {{container}}', { container }),
      url: previousLogPath(pod, container),
      command: ocOn('logs', pod, '-c', container, '--previous'),
    };
  if (container && type === 'not-ready')
    return {
      text: t('Read the log of container {{container}}', { container }),
      url: logPath(pod, container),
      command: ocOn('logs', pod, '-c', container),
    };
  return {
    text: t('Read the events of pod {{pod}}', { pod: pod.name }),
    url: consolePath(pod),
    command: ocOn('describe', pod),
  };
}

/** With no known error there is only more to look at. */
function lookFurther(fault: FaultyPod, t: Translate): Step[] {
  switch (fault.type) {
    case 'image-pull':
      return pullByHand(siteOf(fault), t);
    case 'creating':
      return onNode(fault.pod.spec?.nodeName, (node) => [readRuntimeLog(node, t)]);
    case 'unschedulable':
      return [];
    default:
      return [
        fault.isOfRelease
          ? fixWhatLogNames(t)
          : { action: 'change-object', text: t("Have the workload's owner fix what the log names.") },
      ];
  }
}

export const podFaultSteps = (fault: FaultyPod, t: Translate): Step[] => [
  lookAt(fault, t),
  ...(causeOf(fault, t)?.steps ?? lookFurther(fault, t)),
];
