import { consolePath, logPath, previousLogPath } from '../../cluster/console-paths';
import { sentences } from '../../cluster/format';
import { isBroken, type PodFault } from '../../cluster/pod-fault';
import { resourceOf } from '../../cluster/resource';
import type { Translate } from '../../cluster/translate';
import type { FaultyPod } from '../../evidence/pod-faults';
import type { Step } from '../finding';
import { GRACE, type Grace } from '../grace';
import { ocOn } from './commands';

export const graceFor = (fault: PodFault): Grace => (isBroken(fault) ? GRACE.brokenPod : GRACE.waitingPod);

const noReason = (t: Translate): string => t('no reason given');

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
        reason: exit.reason ?? noReason(t),
      }),
  );
}

export function podFaultSentence(fault: PodFault, t: Translate): string {
  const pod = fault.pod.metadata.name;
  switch (fault.type) {
    case 'crash-loop':
      return crashSentence(fault, t);
    case 'image-pull':
      return t('Pod {{pod}} cannot pull image {{image}} ({{reason}}).', {
        pod,
        image: fault.container?.image ?? '',
        reason: fault.container?.state?.waiting?.reason,
      });
    case 'unschedulable':
      return t('Pod {{pod}} cannot be scheduled: {{message}}', { pod, message: fault.text });
    case 'creating':
      return t('Pod {{pod}} has a node, but its containers have not started ({{reason}}).', {
        pod,
        reason: fault.container?.state?.waiting?.reason ?? noReason(t),
      });
    case 'not-ready':
      return t('Pod {{pod}} is running, but does not become ready.', { pod });
  }
}

export const podFaultEvidence = ({ text, container, event }: FaultyPod): (string | undefined)[] => [
  text,
  container?.lastState?.terminated?.message,
  event && `${event.reason ?? ''}: ${event.message ?? ''}`,
];

function remedy({ type, container }: PodFault, t: Translate): string {
  if (container?.lastState?.terminated?.reason === 'OOMKilled') {
    return t(
      'The container ran out of memory. Free memory on its node, and open a support case if it keeps hitting its own limit.',
    );
  }
  return {
    'crash-loop': () =>
      t(
        'Fix what the log names. If it points to nothing that you changed, open a support case with a must-gather.',
      ),
    'image-pull': () =>
      t(
        'Make sure that the image is in your mirror, and that the pull secret, the proxy and DNS let the node reach it.',
      ),
    unschedulable: () =>
      t(
        'Give the pod a node: add capacity, uncordon a node, or correct the taint or selector that the scheduler names.',
      ),
    creating: () => t('Fix the volume, secret or network that the events name.'),
    'not-ready': () => t('Fix what the readiness probe or the log names.'),
  }[type]();
}

export function podFaultSteps(fault: PodFault, t: Translate): Step[] {
  const pod = resourceOf('Pod', fault.pod);
  const container = fault.container?.name;
  const fix = { text: remedy(fault, t) };
  if (container && fault.type === 'crash-loop') {
    const command = ocOn('logs', pod, '-c', container, '--previous');
    return [
      { text: t('Read the log of the last crash'), url: previousLogPath(pod, container), command },
      fix,
    ];
  }
  const events = { text: t("Read the pod's events"), url: consolePath(pod), command: ocOn('describe', pod) };
  if (!container || fault.type !== 'not-ready') return [events, fix];
  return [
    {
      text: t("Read the container's log"),
      url: logPath(pod, container),
      command: ocOn('logs', pod, '-c', container),
    },
    events,
    fix,
  ];
}
