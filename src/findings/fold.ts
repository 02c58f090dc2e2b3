import { resourceKey } from '../cluster/resource';
import { CAPS_ITS_SYMPTOMS, CAUSES, type Link } from './causes';
import { type Finding, gravest, holdsUp, type Severity, SEVERITY_RANK } from './finding';

const isOneOf = (rules: readonly string[], { rule }: Finding): boolean => rules.includes(rule);

/** Whether a later finding is a symptom of this one. */
function symptomTest(cause: Finding, table: readonly Link<string>[]): (other: Finding) => boolean {
  const links = table.filter(({ causes }) => isOneOf(causes, cause));
  const listed = new Set(cause.resources.map(resourceKey));
  const affected = new Set(cause.affects?.map(resourceKey));
  // That something cannot be judged is no news beside a fault that is known to hold it.
  const isAboutIt = ({ resources }: Finding): boolean =>
    holdsUp(cause) &&
    resources.every((one) => affected.has(resourceKey(one)) || listed.has(resourceKey(one)));
  const isLinked = (other: Finding): boolean =>
    links.some(
      ({ symptoms, through, noteExplainsOnlyNotes }) =>
        isOneOf(symptoms, other) &&
        !(noteExplainsOnlyNotes && cause.severity === 'info' && other.severity !== 'info') &&
        (through === 'cluster' ||
          other.resources.some(
            (one) => (through === 'any' || one.kind === through) && affected.has(resourceKey(one)),
          )),
    );
  return (other) => (other.inconclusive && other.resources.length > 0 ? isAboutIt(other) : isLinked(other));
}

function capped(finding: Finding, limit: Severity): Finding {
  const severity = SEVERITY_RANK[finding.severity] > SEVERITY_RANK[limit] ? limit : finding.severity;
  return { ...finding, severity, symptoms: finding.symptoms.map((symptom) => capped(symptom, limit)) };
}

function withSymptoms(cause: Finding, symptoms: Finding[]): Finding {
  if (isOneOf(CAPS_ITS_SYMPTOMS, cause))
    return { ...cause, symptoms: symptoms.map((symptom) => capped(symptom, cause.severity)) };
  const holding = symptoms.filter(holdsUp);
  const severity = gravest([cause.severity, ...holding.map((symptom) => symptom.severity)]);
  return { ...cause, severity, advisory: cause.advisory && holding.length === 0, symptoms };
}

/** Beneath a proven fault, "there is not enough data to tell" would contradict it. */
const withoutDoubts = (finding: Finding): Finding => ({
  ...finding,
  symptoms: finding.symptoms.filter(({ inconclusive }) => !inconclusive).map(withoutDoubts),
});

/** What holds the update up comes before what merely might, and what cannot be judged before other notes. */
const weight = ({ severity, advisory, inconclusive }: Finding): number =>
  4 * SEVERITY_RANK[severity] - (advisory && severity !== 'info' ? 2 : 0) + (inconclusive ? 1 : 0);

const gravestFirst = (findings: Finding[]): Finding[] => [...findings].sort((a, b) => weight(b) - weight(a));

/**
 * Puts each finding beneath the earlier one that explains it, so that one cause is one finding.
 * `findings` come in the order of the rules, deepest cause first, which also rules out cycles.
 */
export function fold(findings: readonly Finding[], table: readonly Link<string>[] = CAUSES): Finding[] {
  const beneath = new Map<Finding | undefined, Finding[]>();
  const tests = findings.map((finding) => symptomTest(finding, table));
  findings.forEach((finding, index) => {
    const [cause] = gravestFirst(findings.slice(0, index).filter((_, earlier) => tests[earlier]?.(finding)));
    beneath.set(cause, [...(beneath.get(cause) ?? []), finding]);
  });
  const foldedUnder = (cause?: Finding): Finding[] =>
    gravestFirst((beneath.get(cause) ?? []).map((finding) => withSymptoms(finding, foldedUnder(finding))));
  return foldedUnder().map((finding) => (finding.severity === 'danger' ? withoutDoubts(finding) : finding));
}
