import { changedAt, conditionOf, conditionText } from '../../../cluster/conditions';
import { errorIn } from '../../../cluster/messages/errors';
import { type Failure, failuresIn } from '../../../cluster/messages/failing';
import { failingRefusal } from '../../../cluster/messages/refusal';
import { operatorResource, type Resource, VERSION_RESOURCE } from '../../../cluster/resource';
import { nameList, sentences } from '../../../shared/format';
import { isApplying, type Update } from '../../../update/update';
import { errorAdvice } from '../../advice/errors';
import { lookAt } from '../../advice/operators';
import { openSupportCase } from '../../advice/support';
import { readVersionOperatorLog } from '../../advice/version-operator';
import { type Context, defineRule, type Draft, type Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';

function resourcesOf(failure: Failure, { operators }: Update): Resource[] {
  if ('operators' in failure) return failure.operators.map((name) => operatorResource({ name }));
  if (failure.type !== 'workload') return [VERSION_RESOURCE];
  const { object } = failure;
  const owner = operators.filter(
    ({ home }) => home?.namespace === object.namespace && home?.deployment === object.name,
  );
  return [object, ...owner.map(operatorResource)];
}

function titleOf(failure: Failure, { t }: Context): string {
  const operators = 'operators' in failure ? failure.operators : [];
  const [count, names] = [operators.length, nameList(operators, t)];
  switch (failure.type) {
    case 'unavailable':
      return t('Cluster Operators {{names}} are reported as not available', {
        count,
        names,
        defaultValue_one: 'Cluster Operator {{names}} is reported as not available',
      });
    case 'degraded':
      return t('Cluster Operators {{names}} are reported as degraded', {
        count,
        names,
        defaultValue_one: 'Cluster Operator {{names}} is reported as degraded',
      });
    case 'no-versions':
      return t('The release declares no versions for {{names}}', { names });
    case 'workload':
      return t('{{kind}} {{name}} cannot roll out', { kind: failure.object.kind, name: failure.object.name });
    default:
      return t('The cluster reports that it is failing');
  }
}

function severityOf(failure: Failure, { update, now }: Context): Severity {
  if (!isApplying(update)) return 'info';
  if (failure.type === 'no-versions') return 'danger';
  // The rules for operators judge those that are seen to be unhealthy, by their own clocks.
  const isJudged =
    'operators' in failure &&
    update.operators.some(({ name, trouble }) => trouble && failure.operators.includes(name));
  if (isJudged) return 'info';
  const since = changedAt(conditionOf(update.version, 'Failing'));
  // The Deployment has then already had its own ten minutes.
  const grace = failure.text.includes('ProgressDeadlineExceeded') ? GRACE.brokenPod : GRACE.failing;
  return severityAfter(update.kind === 'install' ? GRACE.install : grace, since, now, 'warning');
}

export const clusterFailing = defineRule({
  id: 'cluster-failing',
  about:
    "ClusterVersion says Failing=True. It folds beneath whatever explains it, and is otherwise shown in the cluster's own words.",
  find(context) {
    const { update, t } = context;
    const failing = conditionOf(update.version, 'Failing');
    if (!failing || update.stage === 'release' || failingRefusal(update.version)) return [];
    const failures = failuresIn(failing).filter(({ type }) => type !== 'manifest');
    return failures.map((failure): Draft => {
      const resources = resourcesOf(failure, update);
      const [subject = VERSION_RESOURCE] = resources;
      const advice = errorAdvice(errorIn(failure.text), { namespace: subject.namespace }, t);
      const broken = openSupportCase(
        t('The release itself is broken. Request a later one, and open a support case.'),
      );
      const severity = severityOf(failure, context);
      return {
        severity,
        title: titleOf(failure, context),
        detail: sentences(advice?.meaning, failure.text),
        since: changedAt(failing),
        resources,
        steps: [
          lookAt(subject, t),
          ...(advice?.steps ?? [failure.type === 'no-versions' ? broken : readVersionOperatorLog(t)]),
        ],
        evidence: [conditionText(failing)],
        // A failure that names nothing stops the whole pass, and so every operator waits.
        affects: failure.type === 'other' ? update.operators.map(operatorResource) : resources,
      };
    });
  },
});
