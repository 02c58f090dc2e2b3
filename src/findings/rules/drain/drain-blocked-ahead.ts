import { nodeResource, resourceKey, resourceOf } from '../../../cluster/resource';
import { durationText, sentences } from '../../../shared/format';
import { compareNames } from '../../../shared/ordering';
import { minutesUntilTurn } from '../../../update/pool-estimates';
import { isAtRest } from '../../../update/update';
import { type Context, defineRule } from '../../finding';
import { budgetHazard } from '../../forecast/budget-hazards';
import type { Hazard } from '../../forecast/hazard';
import { machineHazards } from '../../forecast/machine-hazards';
import { webhookHazards } from '../../forecast/webhook-hazards';
import { listOf } from '../../phrases';

/** What a drain under way has already met has a finding of its own. */
function metAlready({ evidence: { drains, webhookFailures } }: Context): Set<string> {
  const budgets = drains.flatMap(({ blockers }) => blockers).flatMap((blocker) => blocker.budgets);
  return new Set(
    [
      ...budgets.map((budget) => resourceOf('PodDisruptionBudget', budget)),
      ...webhookFailures.flatMap(({ webhook }) => webhook?.configuration ?? []),
    ].map(resourceKey),
  );
}

function titleOf(
  { cause, effect }: Hazard,
  node: string,
  minutes: number | undefined,
  { t }: Context,
): string {
  // Rounded, since it is an estimate and a title should not change every minute.
  const step = (minutes ?? 0) < 60 ? 5 : 30;
  const time = durationText(Math.max(step, Math.round((minutes ?? 0) / step) * step), t);
  const values = { kind: cause.kind, name: cause.name, node, time };
  if (effect === 'may-block')
    return t('{{kind}} {{name}} may block the drain of {{node}} when its turn comes', values);
  return minutes === undefined
    ? t('{{kind}} {{name}} will block the drain of {{node}} when its turn comes', values)
    : t('{{kind}} {{name}} will block the drain of {{node}} in about {{time}}', values);
}

export const drainBlockedAhead = defineRule({
  id: 'drain-blocked-ahead',
  about:
    'A PodDisruptionBudget, a virtual machine or a webhook will block the drain of a node whose turn has not come. It leaves the verdict alone.',
  find(context) {
    const { update, evidence, now, t } = context;
    if (isAtRest(update)) return [];
    const met = metAlready(context);
    const hazards = [
      ...evidence.forecast.blocking.kept
        .filter(({ pods }) => pods.length > 0)
        .map((kept) => budgetHazard(kept, context)),
      ...machineHazards(context),
      ...webhookHazards(context),
    ].filter(({ cause, effect, mayPass }) => effect !== 'loses' && !mayPass && !met.has(resourceKey(cause)));
    if (hazards.length === 0) return [];

    const turns = minutesUntilTurn(update, now);
    const turnOf = (name: string): number => turns.get(name) ?? Number.MAX_SAFE_INTEGER;
    const queue = update.nodes
      .filter(({ phase }) => phase === 'waiting')
      .map(({ name }) => name)
      .sort((a, b) => turnOf(a) - turnOf(b) || compareNames(a, b));
    return hazards
      .flatMap((hazard) => {
        // A webhook refuses the evictions of any node.
        const [first, ...later] =
          hazard.nodes.length > 0 ? queue.filter((name) => hazard.nodes.includes(name)) : queue.slice(0, 1);
        return first ? [{ hazard, first, later: later.map((name) => nodeResource({ name })) }] : [];
      })
      .sort((a, b) => turnOf(a.first) - turnOf(b.first))
      .map(({ hazard, first, later }) => ({
        severity: 'warning',
        advisory: true,
        title: titleOf(hazard, first, turns.get(first), context),
        detail: sentences(
          hazard.detail,
          later.length > 0 && t('The same applies to {{names}}.', { names: listOf(later, t) }),
          t('It does not block the update yet.'),
        ),
        resources: [nodeResource({ name: first }), ...hazard.resources, ...later],
        steps: hazard.steps,
        evidence: hazard.evidence,
      }));
  },
});
