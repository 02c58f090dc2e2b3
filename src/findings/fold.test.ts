import { expect, it } from 'vitest';
import { type Draft, findingOf, type Severity } from './finding';
import { fold } from './fold';
import { ofRules } from './symptoms';

const finding = (rule: string, severity: Severity, rest: Partial<Draft> = {}) =>
  findingOf(rule, { severity, title: rule, detail: '', resources: [], steps: [], ...rest });

it('nests each finding beneath the earlier one that explains it', () => {
  const folded = fold([
    finding('node', 'danger', { explains: ofRules('pool') }),
    finding('pool', 'danger', { explains: ofRules('operator', 'node') }),
    finding('operator', 'warning'),
  ]);
  expect(folded).toMatchObject([
    { rule: 'node', symptoms: [{ rule: 'pool', symptoms: [{ rule: 'operator' }] }] },
  ]);
});

it('gives a symptom to the gravest of its causes, and to no other', () => {
  const explains = ofRules('operator');
  expect(
    fold([
      finding('node', 'info', { explains }),
      finding('pod', 'danger', { explains }),
      finding('operator', 'warning'),
    ]),
  ).toMatchObject([
    { rule: 'pod', symptoms: [{ rule: 'operator' }] },
    { rule: 'node', severity: 'info', symptoms: [] },
  ]);
});

it('makes a cause as grave as its symptoms, and no longer advisory', () => {
  const cause = finding('cause', 'info', { advisory: true, explains: () => true });
  expect(fold([cause, finding('symptom', 'danger')])).toMatchObject([
    { severity: 'danger', advisory: false },
  ]);
  expect(fold([cause, finding('symptom', 'warning', { advisory: true })])).toMatchObject([
    { severity: 'info', advisory: true },
  ]);
});

it('caps the symptoms that a cause excuses', () => {
  const cause = finding('cause', 'warning', { excuses: true, explains: () => true });
  expect(fold([cause, finding('symptom', 'danger')])).toMatchObject([
    { severity: 'warning', symptoms: [{ severity: 'warning' }] },
  ]);
});

it('puts what holds the update up first, and keeps the order of ties', () => {
  const folded = fold([
    finding('note', 'info'),
    finding('ahead', 'warning', { advisory: true }),
    finding('first', 'warning'),
    finding('second', 'warning'),
    finding('stuck', 'danger'),
  ]);
  expect(folded.map(({ rule }) => rule)).toEqual(['stuck', 'first', 'second', 'ahead', 'note']);
});
