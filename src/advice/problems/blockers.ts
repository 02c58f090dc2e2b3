// A blocked drain has the same detail and steps at any time. Only its title says whether it is under way or lies ahead.
import { nodeResource, type Resource } from '../../cluster/resource';
import type { Problem } from '../../diagnosis/detect';
import type { DrainBlocker } from '../../diagnosis/detect/drain/drains';
import type { Graded } from '../../diagnosis/grade';
import { liesAhead, nodesAhead } from '../../diagnosis/grade/drains';
import type { Grade } from '../../diagnosis/grade/severity';
import { compareNames, unique } from '../../shared/ordering';
import { durationText, nameList, sentences, type Translate } from '../../shared/text';
import { minutesUntilTurn } from '../../update/pool-estimates';
import type { Context } from '../actions/action';
import type { Advise, Explanation } from './advice';

type BlockerId = Extract<Problem, DrainBlocker>['id'];

function laterInUpdate({ cause, effect }: DrainBlocker, nodes: string[], context: Context): Explanation {
  const { update, now, t } = context;
  const turns = minutesUntilTurn(update, now);
  const turnOf = (name: string): number => turns.get(name) ?? Number.MAX_SAFE_INTEGER;
  // A webhook refuses the evictions of any node, so it is told of the next one.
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
    title:
      effect === 'blocks'
        ? certain
        : t('{{kind}} {{name}} may block the drain of {{node}} when its turn comes', values),
    detail: sentences(
      later.length > 0 && t('The same applies to {{names}}.', { names: nameList(later, t) }),
      t('It does not block the update yet.'),
    ),
    resources: [node, ...later].map((name) => nodeResource({ name })),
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

/** `explain` gives the title for a drain under way, and for a loss that blocks nothing. */
export const blocker =
  <Id extends BlockerId>(explain: Advise<Id>): Advise<Id> =>
  (problem, context) => {
    const { update, objects, isPreflight, t } = context;
    const lead = problem as Graded & DrainBlocker;
    const advice = explain(problem, context);
    const nodes = unique(context.all.flatMap((one: DrainBlocker) => one.nodes));
    const named = (names: string[]): Resource[] => names.map((name) => nodeResource({ name }));
    if (!liesAhead(lead)) {
      const pods = objects.filter(({ kind }) => kind === 'Pod' && nodes.length > 0);
      return { ...advice, resources: [...named(nodes), ...pods, ...objects] };
    }
    const { drained, deferred } = nodesAhead({ ...lead, nodes }, update);
    if (!isPreflight) {
      const { detail, resources: [next, ...later] = [], ...rest } = laterInUpdate(lead, drained, context);
      return {
        ...advice,
        ...rest,
        detail: sentences(advice.detail, detail),
        resources: [next, ...objects, ...later],
      };
    }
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
  };
