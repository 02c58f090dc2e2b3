import type { Resource } from '../../cluster/resource';
import type { Time } from '../../shared/time';
import { type MissingData, type Reader, readOnce } from '../reader';
import type { Message } from './message';
import type { FaultyPod } from './workload/pod-faults';

/** What is wrong with an object: its health, the progress of its update, or that it keeps an update from starting. */
export type Aspect = 'health' | 'progress' | 'start';

/** What sets a few problems apart in the views. Their findings have these too. */
export interface ShownTraits {
  /** Nothing dates this wait for a node to join, so the verdict is `unknown` though every read succeeded. */
  awaitsNewNode?: true;
  /** Its add-ons have to be updated before the cluster is. */
  needsNewerAddOn?: true;
  /** It only gives the likely duration, which the views show with the other figures. */
  isEstimate?: true;
}

/** What a detector says of one problem, beside its own data. These are facts: no severity, no prose, no stage. */
export interface Facts extends ShownTraits {
  object: Resource;
  /** The other objects to show with it. */
  related?: (Resource | undefined)[];
  since?: Time;
  /** The error that it reports. If that is a known one, its remedy is added to the steps. */
  message?: Message;
  /** The failing pod that it comes down to, whose own cause and steps are added. */
  fault?: FaultyPod;
  /** The cluster's own words. */
  evidence?: (string | undefined)[];
  /** The objects that it waits for, where only this problem shows that. */
  waitsFor?: Resource[];
  /** The objects whose ill health likely follows from it. */
  waiting?: Resource[];
  /** The cluster Operators that wait for it. Their ill health, and their Upgradeable=False, are its symptoms. */
  holds?: Resource[];
  /** Problems of one detector with the same value have one cause, and so make one finding. */
  sharedCause?: unknown;
  /** Those with the same value are listed in one finding too, but each is followed to its own cause first. */
  listedWith?: unknown;
  /** The name by which `--accept` waives it. */
  acceptAs?: string;
  /** It only sums up the problems that it explains, and is worth showing only for several. */
  isSummary?: true;
  /** It only repeats its cause, so accepting that accepts it too. */
  isRestatement?: true;
  /** Its symptoms are to be expected, as they are of a reboot. */
  hasExpectedSymptoms?: true;
  /** No update will reach its node, so it still matters once the update has ended. */
  isLeftBehind?: true;
  /** It is about a plan as a whole, and stops none of its hops. */
  isAboutPlan?: true;
  /** Any hop of a plan puts it right for the later ones. */
  isCuredByUpdate?: boolean;
}

/** For reads that are optional, so that their failure does not make a check incomplete. */
export const withoutRequiring = readOnce((reader) => reader);

export interface DetectorContext extends Reader {
  /** The version that the pre-flight check was asked about, if any. It is an image where no version is known. */
  target: string | undefined;
  /** The target's release image, if that was given or the cluster is offered the target. */
  targetImage?: string;
  /** The target if that is a later minor version, or else the next minor version. */
  minorTarget: string | undefined;
  /** The length of the maintenance window that the pre-flight check was asked about, if any. */
  windowMinutes?: number;
  /** What later detectors found, which this one may explain. */
  later: readonly Facts[];
  /** A check passes only if its detectors lack nothing. `ask` records that by itself; this is for shared evidence. */
  require: (missing: readonly MissingData[]) => void;
}

export interface Detector<Data = unknown> {
  aspect: Aspect;
  /** Another problem of its object, or of one that its object waits for, may be its cause. */
  isPossibleSymptom: boolean;
  detect: (context: DetectorContext) => (Facts & Data)[];
}

type Define = <Data = unknown>(aspect: Aspect, detect: Detector<Data>['detect']) => Detector<Data>;

/** For a problem that would be there whatever else is wrong with its object, such as a changed file on a node. */
export const ownFault: Define = (aspect, detect) => ({ aspect, isPossibleSymptom: false, detect });

/** For a problem that may follow from another, such as a degraded Operator or a slow drain. */
export const possibleSymptom: Define = (aspect, detect) => ({ aspect, isPossibleSymptom: true, detect });
