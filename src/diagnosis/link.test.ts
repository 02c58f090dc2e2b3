import { expect, it } from 'vitest';
import type { Severity } from './grade/severity';

const objects = (...ids: string[]) => ids.map((id) => ({ kind: id.split('/')[0], name: id.split('/')[1] }));
const DNS = objects('ClusterOperator/dns');
const POOL = objects('MachineConfigPool/worker');

const finding = (rule: string, severity: Severity, rest: Partial<Draft> = {}) =>
  findingOf(rule, { severity, title: rule, detail: '', resources: [], steps: [], ...rest });

const degraded = (severity: Severity, rest = {}) =>
  finding('operator-degraded', severity, { resources: DNS, ...rest });

it('nests each finding beneath the earlier one that explains it', () => {
  const folded = fold([
    finding('node-failed', 'danger', { affects: POOL }),
    finding('pool-degraded', 'danger', { resources: POOL, affects: DNS }),
    degraded('warning'),
  ]);
  expect(folded).toMatchObject([
    { rule: 'node-failed', symptoms: [{ rule: 'pool-degraded', symptoms: [{ rule: 'operator-degraded' }] }] },
  ]);
});

it('needs both a link in the table and a shared object', () => {
  expect(fold([finding('node-failed', 'danger', { affects: POOL }), degraded('warning')])).toHaveLength(2);
  expect(fold([finding('checks-waived', 'danger', { affects: DNS }), degraded('warning')])).toHaveLength(2);
});

it('tells objects of one name in two namespaces apart', () => {
  const pod = (namespace) => [{ kind: 'Pod', name: 'web', namespace }];
  const cause = finding('node-daemon-down', 'danger', { affects: pod('a') });
  expect(fold([cause, finding('operator-pod-crash-loop', 'danger', { resources: pod('a') })])).toHaveLength(
    1,
  );
  expect(fold([cause, finding('operator-pod-crash-loop', 'danger', { resources: pod('b') })])).toHaveLength(
    2,
  );
});

it('gives a symptom to the gravest of its causes, and to no other', () => {
  expect(
    fold([
      finding('node-not-ready', 'info', { affects: DNS }),
      finding('operator-pod-crash-loop', 'danger', { affects: DNS }),
      degraded('warning'),
    ]),
  ).toMatchObject([
    { rule: 'operator-pod-crash-loop', symptoms: [{ rule: 'operator-degraded' }] },
    { rule: 'node-not-ready', severity: 'info', symptoms: [] },
  ]);
});

it('makes a cause as grave as its symptoms, and no longer advisory', () => {
  const cause = finding('node-not-ready', 'info', { advisory: true, affects: DNS });
  expect(fold([cause, degraded('danger')])).toMatchObject([{ severity: 'danger', advisory: false }]);
  expect(fold([cause, degraded('warning', { advisory: true })])).toMatchObject([
    { severity: 'info', advisory: true },
  ]);
});

it('keeps a problem out from beneath a note that explains only notes', () => {
  const note = finding('operators-settling', 'info', { affects: DNS });
  expect(fold([note, degraded('info')])).toHaveLength(1);
  expect(fold([note, degraded('warning')])).toHaveLength(2);
});

it('caps the symptoms of a node that is not back yet', () => {
  expect(fold([finding('node-not-back', 'warning', { affects: DNS }), degraded('danger')])).toMatchObject([
    { severity: 'warning', symptoms: [{ severity: 'warning' }] },
  ]);
});

it('puts what holds the update up first, and keeps the order of ties', () => {
  const folded = fold([
    finding('note', 'info'),
    finding('unread', 'info', { inconclusive: true }),
    finding('ahead', 'warning', { advisory: true }),
    finding('first', 'warning'),
    finding('second', 'warning'),
    finding('stuck', 'danger'),
  ]);
  expect(folded.map(({ rule }) => rule)).toEqual(['stuck', 'first', 'second', 'ahead', 'unread', 'note']);
});

it('has no cause that runs after all of its symptoms', () => {
  const position = (id) => RULES.findIndex((rule) => rule.id === id);
  const tooLate = CAUSES.flatMap(({ causes, symptoms }) =>
    causes.filter((cause) => symptoms.every((symptom) => position(symptom) < position(cause))),
  );
  expect(tooLate).toEqual([]);
});

it.each([
  ['danger', []],
  ['warning', ['evidence-missing']],
] as const)('keeps a doubt beneath a cause only while that is unproven: %s', (severity, symptoms) => {
  const doubt = finding('evidence-missing', 'info', { resources: DNS, inconclusive: true });
  const folded = fold([degraded(severity), doubt]);
  expect(folded.map((one) => one.symptoms.map(({ rule }) => rule))).toEqual([symptoms]);
});
