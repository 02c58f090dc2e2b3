import { type Finding, namesOf } from '../../findings/finding';

/** For each object of that kind, the first warning or danger that is about it, symptoms included. */
export function blameOf(findings: readonly Finding[], kind: string): Map<string, Finding> {
  const blamed = new Map<string, Finding>();
  const problems = findings.filter(({ severity }) => severity !== 'info');
  const visit = (finding: Finding, cause: Finding): void => {
    for (const name of namesOf(finding, kind)) if (!blamed.has(name)) blamed.set(name, cause);
    for (const symptom of finding.symptoms) visit(symptom, cause);
  };
  for (const problem of problems) visit(problem, problem);
  return blamed;
}
