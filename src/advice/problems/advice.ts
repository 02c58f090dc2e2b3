import type { Resource } from '../../cluster/resource';
import type { ProblemId, Target } from '../../diagnosis/detect';
import type { Facts } from '../../diagnosis/detect/detector';
import type { MainKind } from '../../diagnosis/detect/lists';
import type { Graded } from '../../diagnosis/grade';
import type { Severity } from '../../diagnosis/grade/severity';
import type { Translate } from '../../shared/text';
import type { Context } from '../actions/action';
import type { Steps } from '../steps';

/** The words for a problem. What its message or its failing pod means, and the remedy for that, are added to them. */
export interface Explanation {
  title: string;
  detail?: string;
  /** What to look at first. */
  steps?: Steps;
  /** In place of a remedy, where the problem reports no known error and no failing pod. */
  otherwise?: Steps;
  /** In place of the remedy, where that does not fit this problem. */
  remedy?: Steps;
  /** After the remedy. */
  last?: Steps;
  /** In place of the problems' objects. */
  resources?: (Resource | undefined)[];
  /** Whose message or pod is followed, if not the problem's own. */
  cause?: Pick<Facts, 'fault' | 'message'>;
  /** The node that the changes are to repair, which may then go on to its reboot. */
  repairs?: string;
  /** The pieces that it is made of, such as each precondition of a refusal. */
  parts?: (Explanation & { rule: string; severity: Severity })[];
  /** For what lies ahead, so that the soonest can come first. */
  dueInMinutes?: number;
}

/** The part that several titles share. */
export type Body = Omit<Explanation, 'title'>;

export interface AdviceContext<Id extends ProblemId = ProblemId> extends Context, Target {
  /** The finding belongs to the pre-flight check. */
  isPreflight: boolean;
  /** Another finding explains this one. */
  isSymptom?: true;
  /** All the problems that make the finding, and their objects. */
  all: Graded<Id>[];
  objects: Resource[];
  /** For a title, as in "worker-1 and 6 more": the problems' own objects, and the nodes whose drains they block. */
  subjects: string;
  drainingNodes: string;
}

export type Advise<Id extends ProblemId> = (problem: Graded<Id>, context: AdviceContext<Id>) => Explanation;
export type Advice = { [Id in ProblemId]?: Advise<Id> };

/** Which updates a finding stands in the way of. */
export type Scope = 'any' | 'minor' | 'target' | 'note';

/** A row of the pre-flight check. It fails when one of its problems would block, and passes only on whole data. */
export interface Check {
  label: (t: Translate) => string;
  /** Left out, it is `any`. */
  scope?: Scope;
  /** Left out, it has the one problem of its own id. */
  problems?: readonly ProblemId[];
  /** The lists that must be whole, beyond what its detectors ask for. */
  lists?: readonly MainKind[];
  /** It cannot be made for an image whose version is not known. Nor can any of scope `minor`. */
  needsVersion?: true;
  whyNotApplicable?: (context: Context & Target) => string | false | undefined;
}

/** By id. The ids are published; never rename one. */
export type Checks = Record<string, Check>;

export const idsOf = <Table extends object>(detectors: Table): (keyof Table)[] =>
  Object.keys(detectors) as (keyof Table)[];
