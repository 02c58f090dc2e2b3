import type { LabelSelector } from '../../src/cluster/objects';
import { Refusal } from './refusal';

const EQUALITY = /^([\w./-]+)=([\w.-]*)$/;
const EXISTENCE = /^(!?)([\w./-]+)$/;
const MEMBERSHIP = /^([\w./-]+) (in|notin) \(([\w.,-]*)\)$/;
const TERM = /(?:[^,(]|\([^)]*\)?)+/g;

/** The reverse of `selectorText`. */
export function parseLabelSelector(text: string): LabelSelector {
  const equalities: [string, string][] = [];
  const matchExpressions: NonNullable<LabelSelector['matchExpressions']> = [];
  for (const term of text.match(TERM) ?? []) {
    const [, label, value = ''] = EQUALITY.exec(term) ?? [];
    const [, negation, present] = EXISTENCE.exec(term) ?? [];
    const [, member, operator, values = ''] = MEMBERSHIP.exec(term) ?? [];
    if (label) equalities.push([label, value]);
    else if (present) matchExpressions.push({ key: present, operator: negation ? 'DoesNotExist' : 'Exists' });
    else if (member) {
      matchExpressions.push({
        key: member,
        operator: operator === 'in' ? 'In' : 'NotIn',
        values: values.split(','),
      });
    } else throw new Refusal(400, `Cannot read the label selector at "${term}".`);
  }
  return {
    ...(equalities.length > 0 && { matchLabels: Object.fromEntries(equalities) }),
    ...(matchExpressions.length > 0 && { matchExpressions }),
  };
}

/** The reverse of `fieldSelectorText`. */
export function parseFieldSelector(text: string): Record<string, string> {
  return Object.fromEntries(
    text.split(',').map((term) => {
      const [, field, value] = EQUALITY.exec(term) ?? [];
      if (!field || !value) throw new Refusal(400, `Cannot read the field selector at "${term}".`);
      return [field, value];
    }),
  );
}
