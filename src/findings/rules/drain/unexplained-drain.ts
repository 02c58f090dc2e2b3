import { isFinalRefusal } from '../../../cluster/messages/drain';
import { nodeResource, type Resource, resourceOf } from '../../../cluster/resource';
import type { Drain } from '../../../evidence/drains';
import { nameList, sentences } from '../../../shared/format';
import { groupBy, unique } from '../../../shared/ordering';
import { earliest } from '../../../shared/time';
import { oc } from '../../advice/commands';
import { readControllerLog } from '../../advice/pools';
import { affectedByStuckNodes } from '../../affected';
import type { Context, Draft } from '../../finding';
import { gapSentence } from '../../phrases';
import { errorPod } from './blocked-drain';

const MAX_PODS_LISTED = 10;

function podsLeft({ errors, pods, left }: Drain): Resource[] {
  if (errors.length > 0) return errors.map(errorPod);
  // Of a partial list, the pods that happen to be in it say nothing.
  return pods.state === 'ready' ? left.map((pod) => resourceOf('Pod', pod)) : [];
}

/** What is known of drains that do not end, when no pod and budget prove why. */
export function unexplainedDrains(
  drains: readonly Drain[],
  lead: string,
  context: Context,
): Omit<Draft, 'severity' | 'title'> {
  const { t } = context;
  const nodes = drains.map(({ node }) => node);
  const pods = drains.flatMap(podsLeft).slice(0, MAX_PODS_LISTED);
  const errors = drains.flatMap((drain) => drain.errors);
  const [namespace] = unique(pods.map((pod) => pod.namespace));
  const [first] = drains;
  const final = errors.find(isFinalRefusal);
  return {
    detail: sentences(
      lead,
      pods.length > 0 &&
        t('Pods that have not left: {{names}}.', {
          names: nameList(
            pods.map((pod) => `${pod.namespace ?? ''}/${pod.name}`),
            t,
          ),
        }),
      final && t('Waiting will not help.'),
      !final &&
        errors.some(({ terminating, webhook }) => !terminating && !webhook) &&
        t('Their eviction is refused, so a PodDisruptionBudget is the likely cause.'),
      gapSentence(
        drains.flatMap(({ gaps }) => gaps),
        t,
      ),
      final && t('The message is: {{words}}', { words: final.text }),
    ),
    since: earliest(drains.map(({ since }) => since)),
    resources: [...nodes.map(nodeResource), ...pods],
    steps: [
      readControllerLog(t('See which pods the drain waits for')),
      {
        text: t('Look for a PodDisruptionBudget that allows no disruption'),
        command: oc('get', 'poddisruptionbudgets', ...(namespace ? ['-n', namespace] : ['-A'])),
      },
      {
        action: 'change-object',
        text: t('Remove what keeps the pods, or let them finish. The drain tries again by itself.'),
      },
    ],
    evidence: [...errors.slice(0, MAX_PODS_LISTED).map(({ text }) => text), first?.node.config.reason],
    affects: affectedByStuckNodes(nodes, context.update),
  };
}

const hasBlocker = ({ blockers, errors }: Drain): boolean =>
  blockers.length > 0 || errors.some(({ webhook }) => webhook);

/** Keeps drains with no blocker in sight from folding beneath the blocker of another node. */
export function byLikelyCause(drains: readonly Drain[]): Drain[][] {
  const anyBlocked = drains.some(hasBlocker);
  const isBlocked = (drain: Drain): boolean =>
    hasBlocker(drain) || (anyBlocked && drain.pods.state === 'loading');
  return [...groupBy(drains, isBlocked).values()];
}
