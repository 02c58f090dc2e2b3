import { consolePath } from '../../../cluster/console-paths';
import { resourceOf } from '../../../cluster/resource';
import type { Blocker } from '../../../evidence/drains';
import { nameList, sentences } from '../../../shared/format';
import { earliest, latest, parseTime, type Time } from '../../../shared/time';
import { ocOn } from '../../advice/commands';
import { defineRule, type Draft, type Step } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { shortListOf } from '../../phrases';
import { blockedDrain, blockerGroups, nodesOf } from './blocked-drain';

const finalizersOf = ({ pod }: Blocker): string[] => pod.metadata.finalizers ?? [];

/** The deletion timestamp already includes the pod's own grace period. */
const overdueSince = ({ pod, drainSince }: Blocker): Time =>
  latest([parseTime(pod.metadata.deletionTimestamp), drainSince]);

export const drainBlockedByTerminatingPod = defineRule({
  id: 'drain-blocked-by-terminating-pod',
  about: 'An evicted pod is still there, well past its own grace period.',
  find(context) {
    const { now, t } = context;
    return blockerGroups('terminating', context, (blocker) => finalizersOf(blocker).join()).flatMap(
      (all): Draft[] => {
        const group = all.filter(
          (blocker) => severityAfter(GRACE.drain, overdueSince(blocker), now) !== 'info',
        );
        const [first] = group;
        if (!first) return [];
        const since = earliest(group.map(overdueSince));
        const pod = resourceOf('Pod', first.pod);
        const finalizers = nameList(finalizersOf(first), t);
        const lastResort: Step = finalizers
          ? { action: 'remove-finalizers', pod, alternative: true }
          : {
              text: t(
                "Check the node's kubelet and the pod's volumes: one that will not unmount keeps the pod.",
              ),
            };
        return [
          {
            ...blockedDrain(group, severityAfter(GRACE.drain, since, now), context),
            since,
            title: t('Pod {{pod}} does not terminate, and blocks the drain of {{nodes}}', {
              pod: pod.name,
              nodes: shortListOf(nodesOf(group), t),
            }),
            detail: sentences(
              t('Pod {{name}} in namespace {{namespace}} is past its own grace period and still there.', {
                name: pod.name,
                namespace: pod.namespace,
              }),
              finalizers &&
                t(
                  'It is held by its finalizers: {{finalizers}}. Check the controller that should remove them.',
                  { finalizers },
                ),
            ),
            steps: [
              { text: t("Read the pod's events"), url: consolePath(pod), command: ocOn('describe', pod) },
              lastResort,
            ],
          },
        ];
      },
    );
  },
});
