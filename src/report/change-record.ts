// The facts of the change record, and of a comparison with a baseline.
import type { Assessment, Step } from '../assessment/assess';
import type { Illness } from '../assessment/baseline';
import type { ChangeRecord } from '../assessment/change-record';
import type { Comparison } from '../assessment/comparison';
import type { UpdateRecord } from '../assessment/history';
import { finishText, pausesText, softwareParts, untimedText } from '../assessment/wording';
import { qualifiedName } from '../cluster/resource';
import { durationText, nameList, type Translate, utcMinute } from '../shared/text';
import type { Fact } from './facts';
import { MAX_ITEMS } from './layout';

const inUtc =
  (t: Translate) =>
  (time: number): string =>
    utcMinute(time, t);

function finishedFacts(last: UpdateRecord, t: Translate): Fact[] {
  const { startedAt, finishedAt, timeline, pauses } = last;
  const slowestOf = ({ slowest, untimed }: UpdateRecord['nodes']): string => {
    const timed = slowest.map(({ name, minutes }) =>
      t('{{name}} (about {{duration}})', { name, duration: durationText(Math.round(minutes), t) }),
    );
    return [timed.join(', '), untimedText(untimed, t)].filter(Boolean).join('; ') || t('Unknown');
  };
  return [
    [t('Finished, workers included'), finishText(startedAt, finishedAt, inUtc(t), t)],
    ...timeline.map(({ pool, startedAt: start, endedAt }): Fact => [
      pool ? t('{{pool}} nodes finished', { pool }) : t('Cluster Operators finished'),
      finishText(start, endedAt, inUtc(t), t, pool),
    ]),
    ...(pauses.length > 0 ? [[t('Paused'), pausesText(last, inUtc(t), t)] satisfies Fact] : []),
    [t('Slowest cluster Operators'), slowestOf(last.operators)],
    [t('Slowest nodes'), slowestOf(last.nodes)],
  ];
}

function updateFacts(record: ChangeRecord, t: Translate): Fact[] {
  const { route, image, acceptedRisks, startedAt, controlPlaneFinishedAt, finished } = record;
  return [
    [t('Version'), route],
    [t('Release image'), image ?? t('Unknown')],
    [t('Accepted risks'), acceptedRisks ?? t('None')],
    [t('Started'), startedAt === undefined ? t('Unknown') : utcMinute(startedAt, t)],
    [t('Control plane finished'), finishText(startedAt, controlPlaneFinishedAt, inUtc(t), t)],
    ...(finished
      ? finishedFacts(finished, t)
      : [[t('Finished, workers included'), t('Paused')] satisfies Fact]),
  ];
}

function softwareFact({ pool, before, after }: Comparison['software'][number], t: Translate): Fact {
  const unknown = t('Unknown');
  const changes = softwareParts(t)
    .map(([part, valueOf]) => ({ part, from: valueOf(before), to: valueOf(after) }))
    .filter(({ from, to }) => from ?? to)
    .map(({ part, from = unknown, to = unknown }) => `${part} ${from} → ${to}`);
  return [t('{{pool}} software', { pool }), changes.join('; ') || unknown];
}

export const baselineText = (
  { version, savedAt }: Pick<Comparison, 'version' | 'savedAt'>,
  format: (time: number) => string,
  t: Translate,
): string => t('{{version}}, saved {{time}}', { version: version ?? t('Unknown'), time: format(savedAt) });

type IllnessGroup = [title: string, Illness[]];

export const illnessGroups = (comparison: Comparison, t: Translate): IllnessGroup[] => [
  [t('Newly unwell'), comparison.newlyUnwell],
  [t('Fixed or gone'), comparison.fixed],
  [t('Unwell before too'), comparison.unwellBefore],
  ...(comparison.unknownBefore.length > 0
    ? [[t('Unwell, and unknown before'), comparison.unknownBefore] satisfies IllnessGroup]
    : []),
];

/** Without this, "None" could pass for good news. */
export const notComparedFacts = ({ notCompared }: Comparison, t: Translate): Fact[] =>
  notCompared.length > 0
    ? [[t('Not compared, since not read in full'), nameList(notCompared, t, MAX_ITEMS)]]
    : [];

export function comparisonFacts(comparison: Comparison, t: Translate): Fact[] {
  const named = ({ resource, state }: Illness): string =>
    [resource.kind, qualifiedName(resource), state && `(${state})`].filter(Boolean).join(' ');
  return [
    ...comparison.software.map((one) => softwareFact(one, t)),
    [t('Baseline'), baselineText(comparison, inUtc(t), t)],
    ...illnessGroups(comparison, t).map(([title, all]): Fact => [
      title,
      nameList(all.map(named), t, MAX_ITEMS) || t('None'),
    ]),
    ...notComparedFacts(comparison, t),
  ];
}

/** Empty where there is neither a record nor a baseline. */
export function recordFacts(assessment: Assessment, t: Translate): Fact[] {
  const { changeRecord: record, comparison } = assessment;
  return [
    ...(record ? updateFacts(record, t) : []),
    ...(comparison
      ? comparisonFacts(comparison, t)
      : (record?.finished?.software.map((one) => softwareFact(one, t)) ?? [])),
  ];
}

/** Undefined where nothing was looked for. */
export function undoSteps(assessment: Assessment, t: Translate): Step[] | undefined {
  const left = assessment.changeRecord?.leftToUndo;
  const limits = (assessment.comparison?.maxUnavailable ?? []).map((values) => ({
    text: t(
      'Max unavailable of {{pool}} was {{before}}, and is now {{after}}. Set it back if that was for the update.',
      values,
    ),
  }));
  return left && [...left, ...limits];
}
