import { expect, it } from 'vitest';
import { type Finding, findingOf, type Severity } from '../../findings/finding';
import { blameOf } from './blame-of';

const about = (kind: string, name: string, severity: Severity, symptoms: Finding[] = []): Finding => ({
  ...findingOf('rule', { severity, title: name, detail: '', resources: [{ kind, name }], steps: [] }),
  symptoms,
});

it('blames the cause for the objects of its symptoms', () => {
  const cause = about('Node', 'master-0', 'danger', [about('ClusterOperator', 'etcd', 'warning')]);
  expect(blameOf([cause], 'ClusterOperator')).toEqual(new Map([['etcd', cause]]));
});

it('takes the first problem, and never a note', () => {
  const findings = [about('Node', 'a', 'danger'), about('Node', 'a', 'warning'), about('Node', 'b', 'info')];
  expect(blameOf(findings, 'Node')).toEqual(new Map([['a', findings[0]]]));
});
