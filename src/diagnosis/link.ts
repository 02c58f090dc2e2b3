// A problem is a symptom when its object waits for an object that has a problem.
import { isSameResource, operatorResource } from '../cluster/resource';
import { groupBy, unique } from '../shared/ordering';
import { dependencyGraph, health, podHealth, type Vertex, vertex } from './dependencies';
import type { Problem } from './detect';
import { unreachableWebhook } from './detect/message';
import { webhookResource } from './detect/webhook/problems';
import { type Graded, gradeWithSymptoms } from './grade';
import {
  blocksUpdate,
  type Grade,
  minSeverity,
  mostSevereFirst,
  type Severity,
  weight,
} from './grade/severity';
import type { Reader } from './reader';

/** Problems of one detector that make one finding, with those that they explain. */
export interface Cause extends Grade {
  /** The one that the finding speaks of: the first of the gravest. */
  lead: Graded;
  problems: Graded[];
  /** A cluster Operator waits for it, whether or not one says so yet. */
  holdsOperator: boolean;
  symptoms: Cause[];
}

interface Group {
  lead: Graded;
  problems: Graded[];
  order: number;
  beneath: Group[];
}

/** A problem accounts for its object, and for the failing pod that it comes down to. */
const verticesOf = ({ aspect, object, fault }: Problem): Vertex[] => [
  vertex(aspect, object),
  ...(fault ? [podHealth(fault)] : []),
];

function waitingVertices(problem: Problem): Vertex[] {
  const webhook = unreachableWebhook(problem.fault?.message ?? problem.message);
  return [
    ...verticesOf(problem).slice(problem.isPossibleSymptom ? 0 : 1),
    ...(problem.waitsFor ?? []).map((object) => vertex(problem.aspect, object)),
    ...(webhook ? [health(webhookResource(webhook))] : []),
  ];
}

function mayExplain(cause: Graded, symptom: Graded): boolean {
  // Put "cannot tell" under a cause only if that cause blocks the update.
  if (symptom.isInconclusive) return blocksUpdate(cause);
  if (symptom.severity === 'info') return true;
  return !cause.isRoutine && (cause.impact === 'blocks-now' || !blocksUpdate(symptom));
}

const leadOf = (problems: [Graded, ...Graded[]]): Graded => mostSevereFirst(problems)[0] ?? problems[0];

/** A summary keeps the objects that nothing else explains, and stays only if they are several. */
function withoutExplained(group: Group): Group[] {
  if (!group.lead.isSummary) return [group];
  const problems = group.problems.filter(({ object }) =>
    group.beneath.some(({ lead }) => isSameResource(lead.object, object)),
  );
  const [lead, another] = problems;
  return lead && another ? [{ ...group, lead, problems }] : group.beneath;
}

/** One cause, one finding: puts each problem beneath the gravest, and then the deepest, of those that explain it. */
export function groupByCause(graded: readonly Graded[], reader: Reader): Cause[] {
  if (graded.length === 0) return [];
  const reach = dependencyGraph(graded, reader);
  const groupsAt = new Map<Vertex, Set<Group>>();
  const roots: Group[] = [];
  let order = 0;

  function causeOf(problems: [Graded, ...Graded[]]): Group | undefined {
    const lead = leadOf(problems);
    const groupsOf = (vertices: Iterable<Vertex>): Group[] =>
      unique([...vertices].flatMap((one) => [...(groupsAt.get(one) ?? [])]));
    const named = groupsOf((lead.waitsFor ?? []).map((object) => vertex(lead.aspect, object)));
    const isNamed = (group: Group): number => Number(named.includes(group));
    return groupsOf(reach(problems.flatMap(waitingVertices)))
      .filter((group) => mayExplain(group.lead, lead))
      .sort((a, b) => weight(b.lead) - weight(a.lead) || isNamed(b) - isNamed(a) || a.order - b.order)[0];
  }

  // Each detector is linked only to those before it, which also rules out cycles.
  for (const ofDetector of groupBy(graded, ({ id }) => id).values()) {
    const alike = [...groupBy(ofDetector, (problem) => problem.sharedCause ?? problem).values()];
    for (const [cause, explained] of groupBy(alike, causeOf))
      for (const listed of groupBy(explained, (problems) => problems[0].listedWith ?? problems).values()) {
        const problems = listed.flat() as [Graded, ...Graded[]];
        const group: Group = { lead: leadOf(problems), problems, order: order++, beneath: [] };
        (cause?.beneath ?? roots).push(group);
        for (const one of problems.flatMap(verticesOf))
          groupsAt.set(one, (groupsAt.get(one) ?? new Set()).add(group));
      }
  }

  const awaited = reach(reader.update.operators.map((status) => health(operatorResource(status))));
  function toCauses(groups: Group[], cap: Severity): Cause[] {
    const causes = groups
      .sort((a, b) => a.order - b.order)
      .map(({ lead, problems, beneath }): Cause => {
        const { impact, isInconclusive } = lead;
        const severity = minSeverity(lead.severity, cap);
        // Symptoms that are to be expected are never graver than their cause.
        const all = toCauses(beneath, lead.hasExpectedSymptoms ? severity : cap);
        const grade = gradeWithSymptoms({ severity, impact, isInconclusive }, all);
        // Beneath a proven fault, "there is not enough data to tell" would contradict it.
        const symptoms = all.filter((symptom) => grade.severity !== 'danger' || !symptom.isInconclusive);
        const holdsOperator = problems.flatMap(verticesOf).some((one) => awaited.has(one));
        return { ...grade, lead, problems, holdsOperator, symptoms };
      });
    return mostSevereFirst(causes);
  }
  return toCauses(roots.flatMap(withoutExplained), 'danger');
}

export const withSymptoms = <T extends { symptoms: T[] }>(cause: T): T[] => [
  cause,
  ...cause.symptoms.flatMap(withSymptoms),
];
