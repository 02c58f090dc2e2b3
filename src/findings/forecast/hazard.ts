import type { Resource } from '../../cluster/resource';
import type { Time } from '../../shared/time';
import type { Step } from '../finding';

/** What a drain that has not begun will meet. Before an update it is a check's finding, and during one a warning of what lies ahead. */
export interface Hazard {
  /** The object to act on. */
  cause: Resource;
  /** Empty where they are not known. */
  nodes: string[];
  /** `may-block` where that depends on what cannot be read, such as an unknown Operator's conduct. */
  effect: 'blocks' | 'may-block' | 'loses';
  /** It has not yet lasted longer than such things usually do, or a running drain may be its cause. */
  mayPass?: boolean;
  since?: Time;
  detail: string;
  resources: Resource[];
  steps: Step[];
  evidence?: (string | undefined)[];
}
