import { minorOf, minorsBetween } from '../cluster/versions';
import { nameList } from '../shared/text';
import type { Hop } from '../update/plan';
import type { Context } from './actions/action';
import { keepPausedInDialog } from './problems/pauses';
import { changeSetting, interrupt, listUpdates, resumePool, type Step, type Steps } from './steps';

/** An even version of OpenShift 4 has an EUS channel, which also carries the version before it. */
function channelToward({ to }: Hop, target: string | undefined): string {
  const isEus = /^4\.\d*[02468]$/.test(minorOf(target) ?? '') && (minorsBetween(to, target) ?? 0) <= 1;
  return isEus ? `eus-${minorOf(target) ?? ''}` : `stable-${minorOf(to) ?? ''}`;
}

export function hopSteps(hop: Hop, target: string | undefined, { update, t }: Context): Steps {
  const { to, leavesWorkers, pauseBefore, hasPausedPools, resumeAfter } = hop;
  const channel = channelToward(hop, target);
  const start = t(
    'Set a channel that offers {{to}}, such as {{channel}}. Then update to it, and let the update finish',
    { to, channel },
  );
  const nodePools = t('On the management cluster, update each NodePool to {{to}}. Its nodes will drain.', {
    to,
  });
  return [
    ...pauseBefore.map((pool): Step => ({ action: 'pause-pool', pool, isResumedByPlan: true })),
    hasPausedPools && keepPausedInDialog(t),
    changeSetting('request', listUpdates(start)),
    ...resumeAfter.map(resumePool),
    update.topology === 'hosted' && !leavesWorkers && interrupt(nodePools),
  ];
}

/** What lies between the hop before and this one. `addOns` are the installed Operators that do not support it. */
export function stepsToward({ from, to }: Hop, addOns: string[], { t }: Context): Steps {
  const values = { from, to, names: nameList(addOns, t, Infinity) };
  const update = t(
    'While the cluster is at {{from}}, update these Operators to support {{to}}: {{names}}.',
    values,
  );
  const check = t('Check again for {{to}}. Its risks and acknowledgments are not known until then.', values);
  return [addOns.length > 0 && interrupt(update), check];
}
