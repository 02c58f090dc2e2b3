import type { ErrorPattern, KnownError } from '../../cluster/messages/errors';
import type { Message } from '../../diagnosis/detect/message';
import type { Translate } from '../../shared/text';
import type { Worded } from '../actions/action';
import { type HostReading, ocOnHost } from '../commands';
import { changeObject, type Step, type Steps } from '../steps';

export interface Remedy {
  /** What the error means. */
  meaning: string;
  /** Three at most: look, then fix. */
  steps: Steps;
}

export type SeenError = KnownError & Message;

/** A known error: how to recognise it, and what to do about it. */
export interface ErrorEntry extends Omit<ErrorPattern, 'id'> {
  /** In an add-on or an application it is a fault of that workload, and the steps for the platform do not apply. */
  isOfWorkload?: true;
  meaning: (error: SeenError, t: Translate) => string;
  steps: (error: SeenError, t: Translate) => Steps;
}

/** By id. An error wraps others, as when a webhook's call times out, so the one that tells most comes first. */
export type ErrorTable = Record<string, ErrorEntry>;

export const ON_NODE = ['pull', 'host'] as const;
export const QUOTE = String.raw`\\{0,7}["']`;
export const anyCase = (source: string): RegExp => new RegExp(source, 'i');

/** A step on a node is left out where the error names none. */
export const onHost = (node: string | undefined, text: string, ...words: HostReading): Worded | undefined =>
  node ? { text, command: ocOnHost(node, ...words) } : undefined;

export const leaveToOwner = (t: Translate): Step[] => [
  changeObject(
    t(
      "Have the workload's owner correct that in the workload. Do not loosen the cluster's own settings for it.",
    ),
  ),
];
