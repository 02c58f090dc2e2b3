import type { KnownError } from '../../../cluster/messages/errors';
import type { Pod } from '../../../cluster/objects';
import type { Resource } from '../../../cluster/resource';
import type { Translate } from '../../../shared/translate';
import type { Step } from '../../finding';

/** What is known of where an error happened. A step that needs more is left out. */
export interface Site {
  node?: string | undefined;
  namespace?: string | undefined;
  image?: string | undefined;
  /** The object that was refused. */
  object?: Resource | undefined;
  /** The pod that failed. */
  pod?: Pod | undefined;
  /** False for an add-on or an application, to which the remedies for the platform do not apply. */
  isOfRelease?: boolean;
  /** It holds the webhook that denied the request. */
  webhookConfiguration?: Resource | undefined;
}

export interface Advice {
  /** What the error means. */
  meaning: string;
  /** Three at most: look, then fix. */
  steps: Step[];
}

export type Advise = (error: KnownError & Site, t: Translate) => Advice;

/** Steps on a node are left out where the error names none. */
export const onNode = (node: string | undefined, steps: (node: string) => Step[]): Step[] =>
  node ? steps(node) : [];
