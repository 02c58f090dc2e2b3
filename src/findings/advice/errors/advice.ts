import type { KnownError } from '../../../cluster/messages/errors';
import type { Resource } from '../../../cluster/resource';
import type { Translate } from '../../../cluster/translate';
import type { Step } from '../../finding';
import { ocOnHost } from '../commands';

/** What is known of where an error happened. A step whose command needs more is given without one. */
export interface Site {
  node?: string | undefined;
  namespace?: string | undefined;
  image?: string | undefined;
  /** The pod that failed, or the object that was refused. */
  object?: Resource | undefined;
  /** The SecurityContextConstraints that admitted the pod. */
  scc?: string | undefined;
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

export const onNode = (node: string | undefined, ...words: string[]): string | undefined =>
  node && ocOnHost(node, ...words);
