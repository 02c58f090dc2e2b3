import { hostOf } from '../cluster/hosted';
import { type Resource, resourceKey } from '../cluster/resource';
import type { Problem, ProblemId } from '../diagnosis/detect';
import type { ShownTraits } from '../diagnosis/detect/detector';
import { isDrainBlocker, liesAhead } from '../diagnosis/grade/drains';
import { type Grade, NOT_JUDGED } from '../diagnosis/grade/severity';
import type { Cause } from '../diagnosis/link';
import { unique, uniqueBy } from '../shared/ordering';
import { nameList, sentences } from '../shared/text';
import { earliest, type Time } from '../shared/time';
import type { Update } from '../update/update';
import type { Context } from './actions/action';
import { causeAdvice } from './causes';
import { ADVICE, CHECK_OF } from './problems';
import type { AdviceContext, Advise, Explanation } from './problems/advice';
import { blockerAdvice } from './problems/blockers';
import { applicable, type ShownStep, shownSteps, type Step } from './steps';

export interface Finding extends Grade, ShownTraits {
  /** Published in reports. */
  rule: string;
  title: string;
  detail: string;
  since?: Time;
  /** The whole chain, such as node, pod and budget. */
  resources: Resource[];
  steps: ShownStep[];
  /** The cluster's own words. */
  evidence: string[];
  /** The pieces that it is made of, such as each precondition of a refusal. */
  parts: Finding[];
  symptoms: Finding[];
  holdsOperator?: boolean;
  dueInMinutes?: number;
}

export type ExplainContext = Omit<AdviceContext, 'all' | 'objects' | 'subjects' | 'drainingNodes'>;

const MAX_QUOTED = 3;

export const resourceNames = ({ resources }: Finding, kind: string): string[] =>
  resources.filter((resource) => resource.kind === kind).map(({ name }) => name);

/** A problem may be about something that is no object of this cluster, such as a hosted cluster's pool. */
function isInCluster(resource: Resource, { topology }: Update): boolean {
  const { kind } = resource;
  const isElsewhere =
    topology === 'hosted' && ['MachineConfigPool', 'Deployment'].includes(kind) && hostOf(resource);
  return !isElsewhere && !['Webhook', 'Alert', 'NodePool', 'PodNetwork'].includes(kind);
}

const distinct = (resources: (Resource | undefined)[]): Resource[] =>
  uniqueBy(resources, (resource) => resource && resourceKey(resource)).filter((resource) => !!resource);

function findingOf(rule: string, grade: Grade, advice: Explanation, context: Context): Finding {
  const { title, detail, steps = [], otherwise = [], last = [], resources = [], repairs } = advice;
  const cause = causeAdvice(advice.cause ?? {}, context);
  const withNode = (step: Step): Step => (step.action && repairs ? { ...step, node: repairs } : step);
  const all = applicable([...steps, ...(advice.remedy ?? cause.steps ?? otherwise), ...last]);
  return {
    ...grade,
    rule,
    title,
    detail: sentences(detail, cause.detail),
    resources: distinct([...resources, ...cause.resources]).filter((one) => isInCluster(one, context.update)),
    steps: shownSteps(all.map(withNode), context),
    evidence: cause.evidence.flatMap((text) => text || []),
    parts: (advice.parts ?? []).map((part) =>
      findingOf(part.rule, { ...grade, severity: part.severity }, part, context),
    ),
    symptoms: [],
    dueInMinutes: advice.dueInMinutes,
  };
}

/** Stands in for what a detector, the reading of its evidence or its advice would have given, had it not thrown. */
export function failedCheck(name: string, error: unknown, context: Context): Finding {
  const { t } = context;
  const advice = {
    title: t('The check {{name}} failed', { name }),
    detail: t(
      'This is a defect in the plugin, not in the cluster. A fault that this check would find is not shown.',
    ),
    steps: [t('Download a snapshot, and report the defect with it.')],
  };
  return { ...findingOf('check-failed', NOT_JUDGED, advice, context), evidence: [String(error)] };
}

function ruleOf(problem: Problem, { isPreflight }: ExplainContext): string {
  if (isPreflight) return CHECK_OF.get(problem.id) ?? problem.id;
  return liesAhead(problem) ? 'drain-blocked-ahead' : problem.id;
}

export function explain(cause: Cause, context: ExplainContext): Finding {
  const { lead, problems: all, symptoms, holdsOperator, ...grade } = cause;
  const beneath = symptoms.map((symptom) => explain(symptom, { ...context, isSymptom: true }));
  const own = all.map(({ object }) => object);
  const objects = distinct([...own, ...all.flatMap(({ related = [] }) => related)]);
  const drained = all.filter(isDrainBlocker).flatMap(({ drains }) => drains.map(({ node }) => node));
  const subjects = nameList(own, context.t, 1);
  const drainingNodes = nameList(unique(drained), context.t, 1);
  const about = { ...context, all, objects, subjects, drainingNodes };
  try {
    const words = (ADVICE[lead.id] as Advise<ProblemId>)(lead, about);
    const plain = { cause: lead, resources: objects, ...words };
    const advice = isDrainBlocker(lead) ? blockerAdvice(plain, lead, about) : plain;
    const finding = findingOf(ruleOf(lead, context), grade, advice, context);
    const quoted = all.slice(0, MAX_QUOTED).flatMap(({ evidence = [] }) => evidence);
    const evidence = unique([...finding.evidence, ...quoted]).flatMap((text) => text || []);
    const since = earliest(all.map((problem) => problem.since));
    const { awaitsNewNode, needsNewerAddOn, isEstimate } = lead;
    const traits = { holdsOperator, awaitsNewNode, needsNewerAddOn, isEstimate };
    return { ...finding, ...traits, since, evidence, symptoms: beneath };
  } catch (error) {
    return { ...failedCheck(lead.id, error, context), ...grade, symptoms: beneath };
  }
}
