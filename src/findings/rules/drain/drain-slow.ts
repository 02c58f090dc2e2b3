import { isFinalRefusal } from '../../../cluster/messages/drain';
import { budgetStates } from '../../drain-sources';
import { type Drain, drainsOf, isWithinOwnGrace, nodesOf } from '../../drains';
import { type Context, gravest, type Rule, type Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { nodesPhrase } from '../../phrases';
import { byLikelyCause, unexplainedDrains } from './unexplained-drain';

function severityOf(drain: Drain, { snapshot, now }: Context): Severity {
  const { since, pods, errors } = drain;
  if (isWithinOwnGrace(drain, now)) return 'info';
  // Where pods and budgets can be seen, the rules about budgets have judged them.
  const isBlind =
    pods.state !== 'ready' ||
    budgetStates(drain, snapshot).some((state) => state !== 'ready' && state !== 'loading');
  if (isBlind && errors.some(isFinalRefusal)) return severityAfter(GRACE.hopeless, since, now);
  const isRefused =
    isBlind && errors.some(({ terminating, pod }) => !terminating && !pod.startsWith('virt-launcher-'));
  return severityAfter(isRefused ? GRACE.drain : GRACE.slowDrain, since, now);
}

export const drainSlow: Rule = {
  id: 'drain-slow',
  about:
    'A drain is taking long, and no blocker can be proven. It names the pods that are left, or that its errors name.',
  find(context) {
    const { t } = context;
    const slow = drainsOf(context).filter(
      (drain) => !drain.node.config.failed && severityOf(drain, context) !== 'info',
    );
    const lead = t('The cluster itself reports nothing until a drain has run for an hour.');
    return byLikelyCause(slow).map((drains) => ({
      severity: gravest(drains.map((drain) => severityOf(drain, context))),
      title: t('The drain of {{nodes}} is taking too long', { nodes: nodesPhrase(nodesOf(drains), t) }),
      ...unexplainedDrains(drains, lead, context),
    }));
  },
};
