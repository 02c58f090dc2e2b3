import { memoize } from '../shared/memoize';
import { groupBy, groupByEach, unique } from '../shared/ordering';
import type { ClusterObject, LabelSelector } from './objects';

type Labels = Record<string, string>;
type Expression = NonNullable<LabelSelector['matchExpressions']>[number];

function satisfies({ key, operator, values }: Expression, labels: Labels): boolean {
  const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
  const listed = value !== undefined && (values ?? []).includes(value);
  switch (operator) {
    case 'In':
      return listed;
    case 'NotIn':
      return !listed;
    case 'Exists':
      return value !== undefined;
    case 'DoesNotExist':
      return value === undefined;
    case 'Gt':
      return Number(value) > Number(values?.[0]);
    case 'Lt':
      return Number(value) < Number(values?.[0]);
    default:
      return false;
  }
}

/** As in Kubernetes: no selector matches nothing, and an empty one matches everything. */
export function selects(selector: LabelSelector | null | undefined, labels: Labels | undefined): boolean {
  if (!selector) return false;
  const present = labels ?? {};
  for (const key in selector.matchLabels) if (present[key] !== selector.matchLabels[key]) return false;
  return selector.matchExpressions?.every((expression) => satisfies(expression, present)) ?? true;
}

const indexByKey = memoize((objects: readonly ClusterObject[]) =>
  groupByEach(objects, ({ metadata }) => Object.keys(metadata.labels ?? {})),
);

const indexByValue = memoize((objects: ClusterObject[], key: string) =>
  groupBy(objects, ({ metadata }) => metadata.labels?.[key]),
);

/** Tests only the objects that have the selector's rarest label, since a namespace may hold thousands of selectors. */
export function selectedBy<T extends ClusterObject>(
  selector: LabelSelector | null | undefined,
  objects: readonly T[],
): T[] {
  const terms = [
    ...Object.entries(selector?.matchLabels ?? {}).map(([key, value]) => ({ key, values: [value] })),
    ...(selector?.matchExpressions ?? []).filter(({ operator }) => ['In', 'Exists'].includes(operator)),
  ].map(({ key, values }) => {
    const labelled = indexByKey(objects).get(key) ?? [];
    if (!values?.length) return [labelled];
    return unique(values).map((value) => indexByValue(labelled, key).get(value) ?? []);
  });
  const size = (lists: unknown[][]): number => lists.reduce((sum, { length }) => sum + length, 0);
  const [rarest] = terms.sort((a, b) => size(a) - size(b));
  const candidates = (rarest?.flat() as T[] | undefined) ?? objects;
  return candidates.filter(({ metadata }) => selects(selector, metadata.labels));
}

/** The form that the API's `labelSelector` parameter takes. */
export function selectorText(selector: LabelSelector): string {
  const equalities = Object.entries(selector.matchLabels ?? {}).map(([key, value]) => `${key}=${value}`);
  const expressions = (selector.matchExpressions ?? []).map(({ key, operator, values }) => {
    if (operator === 'Exists') return key;
    if (operator === 'DoesNotExist') return `!${key}`;
    return `${key} ${operator.toLowerCase()} (${(values ?? []).join(',')})`;
  });
  return [...equalities.sort(), ...expressions].join(',');
}

function excludes(selector: LabelSelector, labels: Labels = {}): boolean {
  const { matchLabels = {}, matchExpressions = [] } = selector;
  return (
    Object.keys(labels).some((key) => Object.hasOwn(matchLabels, key) && matchLabels[key] !== labels[key]) ||
    matchExpressions.some(
      (expression) => Object.hasOwn(labels, expression.key) && !satisfies(expression, labels),
    )
  );
}

/** True only where it is certain that no object can match both. */
export const areDisjoint = (a: LabelSelector, b: LabelSelector): boolean =>
  excludes(a, b.matchLabels) || excludes(b, a.matchLabels);

export const termCount = (selector: LabelSelector | null | undefined): number =>
  Object.keys(selector?.matchLabels ?? {}).length + (selector?.matchExpressions?.length ?? 0);

export const withoutLabels = (...keys: string[]): LabelSelector => ({
  matchExpressions: keys.map((key) => ({ key, operator: 'DoesNotExist' })),
});
