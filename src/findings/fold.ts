import { type Finding, gravest, SEVERITY_RANK, type Severity } from './finding';

function capped(finding: Finding, limit: Severity): Finding {
  const severity = SEVERITY_RANK[finding.severity] > SEVERITY_RANK[limit] ? limit : finding.severity;
  return { ...finding, severity, symptoms: finding.symptoms.map((symptom) => capped(symptom, limit)) };
}

function withSymptoms(cause: Finding, symptoms: Finding[]): Finding {
  if (cause.excuses)
    return { ...cause, symptoms: symptoms.map((symptom) => capped(symptom, cause.severity)) };
  const holding = symptoms.filter(({ advisory, severity }) => !advisory && severity !== 'info');
  const severity = gravest([cause.severity, ...holding.map((symptom) => symptom.severity)]);
  return { ...cause, severity, advisory: cause.advisory && holding.length === 0, symptoms };
}

/** What holds the update up comes before what merely might. */
const weight = ({ severity, advisory }: Finding): number =>
  2 * SEVERITY_RANK[severity] - (advisory && severity !== 'info' ? 1 : 0);

const gravestFirst = (findings: Finding[]): Finding[] => [...findings].sort((a, b) => weight(b) - weight(a));

/**
 * Puts each finding beneath the earlier one that explains it, so that one cause is one finding.
 * `findings` come in the order of the rules, deepest cause first, which also rules out cycles.
 */
export function fold(findings: readonly Finding[]): Finding[] {
  const beneath = new Map<Finding | undefined, Finding[]>();
  findings.forEach((finding, index) => {
    const [cause] = gravestFirst(findings.slice(0, index).filter((earlier) => earlier.explains?.(finding)));
    beneath.set(cause, [...(beneath.get(cause) ?? []), finding]);
  });
  const foldedUnder = (cause?: Finding): Finding[] =>
    gravestFirst((beneath.get(cause) ?? []).map((finding) => withSymptoms(finding, foldedUnder(finding))));
  return foldedUnder();
}
