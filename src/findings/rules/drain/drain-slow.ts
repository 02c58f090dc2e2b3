import { isFinalRefusal } from '../../../cluster/messages/drain';
import type { Drain } from '../../../evidence/drains';
import { type Context, defineRule, gravest, type Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { shortListOf } from '../../phrases';
import { nodesOf, waitsOnlyForGracePeriods } from './blocked-drain';
import { byLikelyCause, unexplainedDrains } from './unexplained-drain';

function severityOf(drain: Drain, { now }: Context): Severity {
  const { since, gaps, errors } = drain;
  if (waitsOnlyForGracePeriods(drain, now)) return 'info';
  // Where pods and budgets were read, the rules about budgets have judged them.
  const isUnread = gaps.some(({ query, state }) => query.kind !== 'Event' && state !== 'loading');
  if (isUnread && errors.some(isFinalRefusal)) return severityAfter(GRACE.hopeless, since, now);
  const isRefused =
    isUnread && errors.some(({ terminating, isVirtualMachine }) => !terminating && !isVirtualMachine);
  return severityAfter(isRefused ? GRACE.drain : GRACE.slowDrain, since, now);
}

export const drainSlow = defineRule({
  id: 'drain-slow',
  about:
    'A drain is taking long, and no blocker can be proven. It names the pods that are left, or that its errors name.',
  find(context) {
    const { t } = context;
    const slow = context.evidence.drains.filter(
      (drain) => drain.node.phase !== 'failed' && severityOf(drain, context) !== 'info',
    );
    const lead =
      context.update.topology === 'hosted'
        ? t('A NodePool retries a drain with no time limit, unless it has a nodeDrainTimeout.')
        : t('The cluster itself reports nothing until a drain has run for an hour.');
    return byLikelyCause(slow).map((drains) => ({
      severity: gravest(drains.map((drain) => severityOf(drain, context))),
      title: t('The drain of {{nodes}} is taking too long', { nodes: shortListOf(nodesOf(drains), t) }),
      ...unexplainedDrains(drains, lead, context),
    }));
  },
});
