import { type Drain, drainsOf, isWithinOwnGrace, nodesOf } from '../../drains';
import { gravest, type Rule, type Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { nodesPhrase } from '../../phrases';
import { byLikelyCause, unexplainedDrains } from './unexplained-drain';

function severityOf(drain: Drain, now: number): Severity {
  const { since, pods, errors } = drain;
  if (isWithinOwnGrace(drain, now)) return 'info';
  // Where the pods can be seen, the rules about budgets have judged them.
  const isRefused =
    pods.state !== 'ready' &&
    errors.some(({ terminating, pod }) => !terminating && !pod.startsWith('virt-launcher-'));
  return severityAfter(isRefused ? GRACE.drain : GRACE.slowDrain, since, now);
}

export const drainSlow: Rule = {
  id: 'drain-slow',
  about:
    'A drain is taking long, and no blocker can be proven. It names the pods that are left, or that its errors name.',
  find(context) {
    const { now, t } = context;
    const slow = drainsOf(context).filter(
      (drain) => !drain.node.config.failed && severityOf(drain, now) !== 'info',
    );
    const lead = t('The cluster itself reports nothing until a drain has run for an hour.');
    return byLikelyCause(slow).map((drains) => ({
      severity: gravest(drains.map((drain) => severityOf(drain, now))),
      title: t('The drain of {{nodes}} is taking too long', { nodes: nodesPhrase(nodesOf(drains), t) }),
      ...unexplainedDrains(drains, lead, context),
    }));
  },
};
