import { type Finding, resourceNames } from '../advice/explain';
import type { Resource } from '../cluster/resource';
import { blocksUpdate } from '../diagnosis/grade/severity';
import { withSymptoms } from '../diagnosis/link';
import type { Time } from '../shared/time';
import { nodeNamed, type PoolStatus, type Update } from '../update/update';

export interface ShownResource extends Resource {
  /** The page has a row and a drawer for it. */
  isListed?: true;
}

export interface ShownFinding extends Omit<Finding, 'parts' | 'symptoms'> {
  /** It lies ahead, and does not hold the update up now. */
  isAhead: boolean;
  resources: ShownResource[];
  parts: ShownFinding[];
  symptoms: ShownFinding[];
}

const isListed = ({ kind, name }: Resource, update: Update): boolean =>
  kind === 'Node'
    ? nodeNamed(name, update) !== undefined
    : kind === 'ClusterOperator' && update.operators.some((status) => status.name === name);

export const shownFinding = (finding: Finding, update: Update): ShownFinding => ({
  ...finding,
  isAhead: finding.impact !== 'blocks-now' && finding.severity !== 'info' && update.stage !== 'none',
  resources: finding.resources.map((one) => (isListed(one, update) ? { ...one, isListed: true } : one)),
  parts: finding.parts.map((part) => shownFinding(part, update)),
  symptoms: finding.symptoms.map((symptom) => shownFinding(symptom, update)),
});

/** The finding that an object takes part in, to be shown wherever the object is. */
export interface FindingMark {
  severity: 'warning' | 'danger';
  title: string;
  since: Time;
}

const markFor = ({ severity, title, since }: Finding): FindingMark => ({
  severity: severity === 'danger' ? 'danger' : 'warning',
  title,
  since,
});

const namesWithSymptoms = (finding: Finding, kind: string): string[] =>
  withSymptoms(finding).flatMap((one) => resourceNames(one, kind));

/** For each object of that kind, the first warning or danger that is about it, symptoms included. */
export function marksByName(findings: readonly Finding[], kind: string): Map<string, FindingMark> {
  const marks = new Map<string, FindingMark>();
  for (const finding of findings.filter(({ severity }) => severity !== 'info')) {
    const mark = markFor(finding);
    for (const name of namesWithSymptoms(finding, kind)) if (!marks.has(name)) marks.set(name, mark);
  }
  return marks;
}

export const isAbout = (finding: Finding, kind: string, name: string): boolean =>
  namesWithSymptoms(finding, kind).includes(name);

/** The finding names the pool or one of its nodes. */
export function isAboutPool(finding: Finding, pool: PoolStatus): boolean {
  const nodes = new Set(resourceNames(finding, 'Node'));
  return (
    resourceNames(finding, 'MachineConfigPool').includes(pool.name) ||
    (nodes.size > 0 && pool.nodes.some(({ name }) => nodes.has(name)))
  );
}

/** The first finding that holds up the update and passes the test. */
export function firstMark(
  findings: readonly Finding[],
  test: (finding: Finding) => boolean,
): FindingMark | undefined {
  const finding = findings.find((one) => blocksUpdate(one) && test(one));
  return finding && markFor(finding);
}
