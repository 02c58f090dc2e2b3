import type { Finding } from '../advice/explain';
import type { ShownStep } from '../advice/steps';
import type { Resource } from '../cluster/resource';
import type { Severity } from '../diagnosis/grade/severity';
import type { Time } from '../shared/time';
import type { Update } from '../update/update';

export interface ShownResource extends Resource {
  /** The page has a row and a drawer for it. */
  isListed?: true;
}

export interface ShownFinding {
  rule: string;
  severity: Severity;
  title: string;
  detail: string;
  since: Time;
  /** Trouble that lies ahead: it does not hold the update up now. */
  isAhead: boolean;
  resources: ShownResource[];
  steps: ShownStep[];
  /** The cluster's own words. */
  evidence: string[];
  /** The pieces that it is made of, such as each precondition of a refusal. */
  parts: ShownFinding[];
  symptoms: ShownFinding[];
}

const rowNames = new WeakMap<readonly { name: string }[], Set<string>>();

function isAmong(rows: readonly { name: string }[], name: string): boolean {
  const names = rowNames.get(rows) ?? new Set(rows.map((row) => row.name));
  rowNames.set(rows, names);
  return names.has(name);
}

function shownResource(resource: Resource, { nodes, operators }: Update): ShownResource {
  const { kind, name } = resource;
  const isListed =
    (kind === 'Node' && isAmong(nodes, name)) || (kind === 'ClusterOperator' && isAmong(operators, name));
  return isListed ? { ...resource, isListed } : resource;
}

export function shownFinding(finding: Finding, update: Update): ShownFinding {
  const { rule, severity, title, detail, since, impact, steps, evidence } = finding;
  return {
    rule,
    severity,
    title,
    detail,
    since,
    isAhead: impact !== 'blocks-now' && severity !== 'info' && update.stage !== 'none',
    resources: finding.resources.map((resource) => shownResource(resource, update)),
    steps,
    evidence,
    parts: finding.parts.map((part) => shownFinding(part, update)),
    symptoms: finding.symptoms.map((symptom) => shownFinding(symptom, update)),
  };
}
