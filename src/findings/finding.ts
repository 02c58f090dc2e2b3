import { type Resource, resourceKey } from '../cluster/resource';
import type { Evidence } from '../evidence/evidence';
import type { Time } from '../shared/time';
import type { Translate } from '../shared/translate';
import type { Update } from '../update/update';
import type { ActionId, Proposal } from './advice/actions';
import type { Obstacle } from './advice/actions/action';
import type { ReadingCommand } from './advice/commands';

export type Severity = 'info' | 'warning' | 'danger';

/** A step that changes nothing: something to read, or to know. */
export interface Instruction {
  text: string;
  command?: ReadingCommand | '';
  /** A web address, or a path in the console. */
  url?: string;
  /** It gives up instead of fixing, so it is shown apart from the numbered steps. */
  alternative?: boolean;
  action?: undefined;
}

/** What a rule advises. A change can only be proposed: the table of actions decides whether it is offered. */
export type Step = Instruction | Proposal;

/** A step as the admin gets it. */
export interface ShownStep extends Pick<Instruction, 'text' | 'url' | 'alternative'> {
  command?: string;
  disruptive?: boolean;
  /** Set on each step that makes, finishes or withholds a change. */
  action?: ActionId;
  /** A condition of the action fails or was not read, and the text says so in its place. */
  withheld?: Obstacle['state'];
  /** Left out for this cluster's API. */
  runsOn?: 'node' | 'management-cluster';
}

/** What a rule says. */
export interface Draft {
  severity: Severity;
  title: string;
  detail: string;
  since?: Time;
  /** The whole chain, such as node, pod and budget. */
  resources: Resource[];
  /** First to look, then to fix. */
  steps: Step[];
  /** The cluster's own words. */
  evidence?: (string | undefined)[];
  /** The pieces that it is made of, such as each precondition of a refusal. */
  parts?: Part[];
  /** It does not hold the update up now, so it leaves the verdict alone. */
  advisory?: boolean;
  /** It says that something could not be judged, so the update cannot be called progressing. */
  inconclusive?: boolean;
  /** A name by which `--accept` waives this finding alone, such as that of a risk or an alert. */
  acceptAs?: string;
  /** An update cannot succeed while this holds, so nothing waives it. */
  cannotBeAccepted?: boolean;
  /** The objects that suffer from it. causes.ts says which findings about them are then its symptoms. */
  affects?: Resource[];
}

export interface Part extends Draft {
  rule: string;
}

export interface Finding extends Omit<Draft, 'steps' | 'parts'> {
  rule: string;
  steps: ShownStep[];
  parts?: Finding[];
  evidence: string[];
  symptoms: Finding[];
}

export interface Context {
  update: Update;
  evidence: Evidence;
  now: number;
  t: Translate;
}

export interface Rule<Id extends string = string> {
  /** Published in reports: never rename one. */
  id: Id;
  /** One sentence for the reference of rules. */
  about: string;
  find(context: Context): Draft[];
}

/** Keeps the id as a type, so that causes.ts can name only rules that exist. */
export const defineRule = <Id extends string>(rule: Rule<Id>): Rule<Id> => rule;

export const holdsUp = ({ severity, advisory }: Pick<Draft, 'severity' | 'advisory'>): boolean =>
  severity !== 'info' && !advisory;

export const SEVERITY_RANK: Record<Severity, number> = { info: 0, warning: 1, danger: 2 };

export const gravest = (severities: readonly Severity[]): Severity =>
  severities.reduce((a, b) => (SEVERITY_RANK[b] > SEVERITY_RANK[a] ? b : a), 'info');

export const namesOf = ({ resources }: Pick<Draft, 'resources'>, kind: string): string[] =>
  resources.filter((resource) => resource.kind === kind).map(({ name }) => name);

export const findingOf = (
  rule: string,
  draft: Omit<Draft, 'steps' | 'parts'> & Pick<Finding, 'steps' | 'parts'>,
): Finding => ({
  ...draft,
  rule,
  resources: [...new Map(draft.resources.map((resource) => [resourceKey(resource), resource])).values()],
  evidence: [...new Set(draft.evidence)].filter((text): text is string => Boolean(text)),
  symptoms: [],
});

export const allSymptoms = ({ symptoms }: Finding): Finding[] =>
  symptoms.flatMap((symptom) => [symptom, ...allSymptoms(symptom)]);
