export type NodeFailureType =
  'uncordon' | 'wrong-os' | 'file-changed' | 'os-update' | 'unreconcilable' | 'reboot' | 'other';

export interface NodeFailure {
  type: NodeFailureType;
  /** The file or image that the reason names. */
  subject: string | undefined;
}

const FILE = /for file:? \\?"?(\/[^\s"\\]{1,500})/;
const IMAGE = /[\s"/]([a-z0-9][\w.:-]{0,200}\/[\w./-]{1,300}@sha256:[0-9a-f]{1,64})/;

// The daemon cuts a reason at 2000 characters; the rest of a longer text cannot be its own.
const MAX_REASON = 2100;

// A wrong OS image is also reported as "unexpected on-disk state", so it is tested first.
const TYPES: [NodeFailureType, RegExp, RegExp?][] = [
  ['uncordon', /failed to uncordon node/],
  ['wrong-os', /expected target osImageURL/, IMAGE],
  ['file-changed', /unexpected on-disk state|(content|mode) mismatch for file/, FILE],
  ['os-update', /failed to update OS|error running rpm-ostree|podman.{0,20}pull/i, IMAGE],
  ['unreconcilable', /can't reconcile config/],
  ['reboot', /reboot command failed/],
];

/** Reads a failed node's `reason` annotation. */
export function nodeFailureIn(reason: string): NodeFailure {
  const text = reason.slice(0, MAX_REASON);
  const [type = 'other', , subject] = TYPES.find(([, sign]) => sign.test(text)) ?? [];
  return { type, subject: subject?.exec(text)?.[1] };
}
