import { type AdmissionChange, admissionChangeOf, sccOf } from '../cluster/admission';
import { logPath, previousLogPath } from '../cluster/console-paths';
import type { PodFault } from '../cluster/pod-fault';
import { nodeResource, type Resource, resourceOf } from '../cluster/resource';
import type { Facts } from '../diagnosis/detect/detector';
import { eventText, type Message } from '../diagnosis/detect/message';
import type { FaultyPod } from '../diagnosis/detect/workload/pod-faults';
import { sentences, type Translate } from '../shared/text';
import { ocOn } from './commands';
import { remedyFor } from './errors';
import { admissionRemedy, sccResource } from './errors/admission';
import type { Remedy } from './errors/entry';
import { pullByHand } from './errors/pulls';
import { schedulingRemedy } from './scheduling';
import { changeObject, fixWhatLogNames, inspect, readRuntimeLog, type Step } from './steps';

function faultSentence({ type, pod: found, container: status, text }: PodFault, t: Translate): string {
  const { name: container, image = '', restartCount: count = 0, state, lastState } = status ?? {};
  const values = {
    pod: found.metadata.name,
    image,
    message: text,
    reason: state?.waiting?.reason ?? 'Pending',
  };
  const exit = state?.terminated ?? lastState?.terminated;
  return {
    'crash-loop': sentences(
      t('Container {{container}} of pod {{pod}} is in CrashLoopBackOff after {{count}} restarts.', {
        container,
        pod: values.pod,
        count,
        defaultValue_one:
          'Container {{container}} of pod {{pod}} is in CrashLoopBackOff after {{count}} restart.',
      }),
      exit &&
        t('It last exited with code {{code}} ({{reason}}).', {
          code: exit.exitCode ?? '?',
          reason: exit.reason ?? 'Unknown',
        }),
    ),
    'image-pull': t('Pod {{pod}} cannot pull image {{image}} ({{reason}}).', values),
    unschedulable: t('Pod {{pod}} cannot be scheduled: {{message}}', values),
    creating: t('Pod {{pod}} has a node, but its containers have not started ({{reason}}).', values),
    'not-ready': t('Pod {{pod}} is running, but does not become ready.', values),
  }[type];
}

/** A policy can change anything in a pod, but SecurityContextConstraints only how it runs, and an add-on brings its own. */
function admissionChange({ pod, type, message, site }: FaultyPod): AdmissionChange | undefined {
  const [change, scc] = [admissionChangeOf(pod), sccOf(pod)];
  if (scc && site.isOfRelease && message?.error?.pointsTo.includes('scc') && !change)
    return { by: 'SecurityContextConstraints', names: [scc] };
  const hasOtherCause = message?.error
    ? !message.error.pointsTo.includes('scc')
    : type === 'image-pull' || type === 'unschedulable';
  return change?.by === 'SecurityContextConstraints' && (!site.isOfRelease || hasOtherCause)
    ? undefined
    : change;
}

function faultRemedy(fault: FaultyPod, t: Translate): Remedy | undefined {
  const { type, pod, message, site } = fault;
  const own = type === 'unschedulable' ? schedulingRemedy(fault, t) : remedyFor(message, t);
  const change = admissionChange(fault);
  if (!change) return own;
  const { meaning, steps } = admissionRemedy(change, site.namespace ?? '', t);
  if (own && change.by !== 'SecurityContextConstraints')
    return { meaning: sentences(own.meaning, meaning), steps: [...own.steps, ...steps.slice(-1)] };
  // Admission runs only when a pod is created.
  const text = t('Then delete the pod, so that its replacement goes through admission again');
  return { meaning, steps: [...steps, { action: 'delete-pod', pod, text }] };
}

export function lookAtFault({ pod: found, container: status, type }: PodFault, t: Translate): Step {
  const [pod, container] = [resourceOf('Pod', found), status?.name];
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
  return inspect(t('Read the events of pod {{pod}}', { pod: pod.name }), pod);
}

/** With no known error there is only more to look at. */
function lookFurther({ type, site }: FaultyPod, t: Translate): Step[] {
  if (type === 'image-pull') return pullByHand(site, t);
  if (type === 'creating') return site.node ? [readRuntimeLog(site.node, t)] : [];
  if (type === 'unschedulable') return [];
  return [
    site.isOfRelease
      ? fixWhatLogNames(t)
      : changeObject(t("Have the workload's owner fix what the log names.")),
  ];
}

/** What a failing pod or a message adds to the advice for a problem. */
export interface CauseAdvice {
  detail: string;
  /** Undefined for a message whose error is not known. */
  steps: Step[] | undefined;
  resources: Resource[];
  evidence: (string | undefined)[];
}

const quote = (message: Message | undefined, t: Translate): string | undefined =>
  message && t('The message is: {{words}}', { words: message.text });

export function faultAdvice(fault: FaultyPod, t: Translate): CauseAdvice {
  const { pod, text, container, event, message, claim, fullNodes } = fault;
  const [remedy, change] = [faultRemedy(fault, t), admissionChange(fault)];
  return {
    detail: sentences(faultSentence(fault, t), remedy?.meaning, !message?.error && quote(message, t)),
    steps: [lookAtFault(fault, t), ...(remedy?.steps ?? lookFurther(fault, t))],
    resources: [
      resourceOf('Pod', pod),
      ...(message?.culprits ?? []),
      ...(claim ? [claim.resource] : []),
      ...fullNodes.map((name) => nodeResource({ name })),
      ...(change?.by === 'SecurityContextConstraints' ? change.names.map(sccResource) : []),
    ],
    evidence: [text, container?.lastState?.terminated?.message, event && eventText(event)],
  };
}

/** The one path from what a problem reports to its remedy. */
export function causeAdvice({ fault, message }: Pick<Facts, 'fault' | 'message'>, t: Translate): CauseAdvice {
  if (fault) return faultAdvice(fault, t);
  const remedy = remedyFor(message, t);
  const steps = remedy?.steps.length ? remedy.steps : undefined;
  const detail = sentences(remedy?.meaning, quote(message, t));
  return { detail, steps, resources: message?.culprits ?? [], evidence: [] };
}
