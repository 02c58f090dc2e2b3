// A blocked drain has the same detail and steps at any time. Only its title says whether it is under way or lies ahead.
import { nodeResource, ofKind, type Resource } from '../../cluster/resource';
import type { DrainBlocker } from '../../diagnosis/detect/drain/drains';
import type { Graded } from '../../diagnosis/grade';
import { isDrainBlocker, liesAhead, nodesAhead } from '../../diagnosis/grade/drains';
import type { Grade } from '../../diagnosis/grade/severity';
import { compareNames, unique } from '../../shared/ordering';
import { durationText, nameList, sentences, type Translate } from '../../shared/text';
import { minutesUntilTurn } from '../../update/pool-estimates';
import type { AdviceContext, Explanation } from './advice';

const named = (names: string[]): Resource[] => names.map((name) => nodeResource({ name }));

function laterInUpdate(
  advice: Explanation,
  { cause, effect }: DrainBlocker,
  nodes: string[],
  { update, objects, now, t }: AdviceContext,
): Explanation {
  const turns = minutesUntilTurn(update, now);
  const turnOf = (name: string): number => turns.get(name) ?? Number.MAX_SAFE_INTEGER;
  // A webhook refuses the evictions of any node, so the title names the next one.
  const waiting =
    nodes.length > 0 ? nodes : update.nodes.flatMap((one) => (one.phase === 'waiting' ? one.name : []));
  const [node = '', ...rest] = waiting.sort((a, b) => turnOf(a) - turnOf(b) || compareNames(a, b));
  const minutes = turns.get(node);
  const later = nodes.length > 0 ? rest : [];
  // Rounded, since it is an estimate and a title should not change every minute.
  const step = (minutes ?? 0) < 60 ? 5 : 30;
  const time = durationText(Math.max(step, Math.round((minutes ?? 0) / step) * step), t);
  const values = { kind: cause.kind, name: cause.name, node, time };
  const certain =
    minutes === undefined
      ? t('{{kind}} {{name}} will block the drain of {{node}} when its turn comes', values)
      : t('{{kind}} {{name}} will block the drain of {{node}} in about {{time}}', values);
  return {
    ...advice,
    title:
      effect === 'blocks'
        ? certain
        : t('{{kind}} {{name}} may block the drain of {{node}} when its turn comes', values),
    detail: sentences(
      advice.detail,
      later.length > 0 && t('The same applies to {{names}}.', { names: nameList(later, t) }),
      t('It does not block the update yet.'),
    ),
    resources: [nodeResource({ name: node }), ...objects, ...named(later)],
    dueInMinutes: turnOf(node),
  };
}

function nextUpdateTitle(problem: DrainBlocker & Grade, nodes: string[], t: Translate): string {
  const { cause, effect, isRoutine } = problem;
  const values = { kind: cause.kind, name: cause.name, nodes: nameList(nodes, t, 1) };
  const isCertain = effect === 'blocks' && !isRoutine;
  if (nodes.length === 0)
    return isCertain
      ? t('{{kind}} {{name}} will block drains', values)
      : t('{{kind}} {{name}} may block the update', values);
  return isCertain
    ? t('{{kind}} {{name}} will block the drain of {{nodes}}', values)
    : t('{{kind}} {{name}} may block the drain of {{nodes}}', values);
}

/** The problem's own title is for a drain under way, and for a loss that blocks nothing. */
export function blockerAdvice(
  advice: Explanation,
  lead: Graded & DrainBlocker,
  context: AdviceContext,
): Explanation {
  const { update, all, objects, isPreflight, t } = context;
  const nodes = unique(all.filter(isDrainBlocker).flatMap((one) => one.nodes));
  if (!liesAhead(lead)) {
    const pods = nodes.length > 0 ? ofKind(objects, 'Pod') : [];
    return { ...advice, resources: [...named(nodes), ...pods, ...objects] };
  }
  const { drained, deferred } = nodesAhead({ ...lead, nodes }, update);
  if (!isPreflight) return laterInUpdate(advice, lead, drained, context);
  const isDeferred = drained.length === 0 && deferred.length > 0;
  const names = isDeferred ? deferred : drained;
  return {
    ...advice,
    title: lead.effect === 'loses' ? advice.title : nextUpdateTitle(lead, names, t),
    detail: sentences(
      advice.detail,
      lead.isRoutine &&
        lead.since !== undefined &&
        t('That is normal for a few minutes, so check again before you start.'),
      isDeferred && t('This matters only once the paused MachineConfigPool is resumed.'),
    ),
    resources: [...objects, ...named(names)],
  };
}
