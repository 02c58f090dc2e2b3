import { NAME } from './operators';
import { signatureOf } from './signature';

export type NodeFailureType =
  'uncordon' | 'wrong-os' | 'file-changed' | 'os-update' | 'unreconcilable' | 'reboot' | 'other';

export interface NodeFailure {
  type: NodeFailureType;
  /** The file or image that the reason names. */
  subject: string | undefined;
  /** Equal for nodes that failed for the same cause. */
  cause: string;
}

const FILE = /(?:for|stat) file:? \\?"?(\/[^\s"\\]{1,500})/;
const IMAGE = /[\s"/]([a-z0-9][\w.:-]{0,200}\/[\w./-]{1,300}@sha256:[0-9a-f]{1,64})/;
const TAGGED_IMAGE =
  /(?:update OS to|target osImageURL) \\?"?([a-z0-9][\w.:-]{0,200}\/[\w./-]{1,300}:[\w.-]{1,128})/;

// The daemon cuts a reason at 2000 characters; the rest of a longer text cannot be its own.
const MAX_REASON = 2100;

// A wrong OS image is also reported as "unexpected on-disk state", so it is tested first.
const TYPES: [type: NodeFailureType, pattern: RegExp, ...subjects: RegExp[]][] = [
  ['uncordon', /failed to uncordon node/],
  ['wrong-os', /expected target osImageURL/, IMAGE, TAGGED_IMAGE],
  ['other', /missing expected kernel arguments/],
  ['file-changed', /unexpected on-disk state|(content|mode) mismatch for file/, FILE],
  ['os-update', /failed to update OS|error running rpm-ostree|podman.{0,20}pull/i, IMAGE, TAGGED_IMAGE],
  ['unreconcilable', /can't reconcile config/],
  ['reboot', /reboot command failed/],
];

/** Reads a failed node's `reason` annotation. */
export function nodeFailureIn(reason: string, node = ''): NodeFailure {
  const text = reason.slice(0, MAX_REASON);
  const [type = 'other', , ...patterns] = TYPES.find(([, pattern]) => pattern.test(text)) ?? [];
  const subject = patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  const cause = type === 'other' || type === 'unreconcilable' ? signatureOf(text, [node]) : (subject ?? '');
  return { type, subject, cause };
}

const NAMED_CONFIG = new RegExp(`(?:base config "|MachineConfig (?:"|(?=\\d)))(?!rendered-)(${NAME})`);

/** The MachineConfig that cannot be rendered. A rendered one that the message names is only what it was compared with. */
export const configAtFaultIn = (message = ''): string | undefined => NAMED_CONFIG.exec(message)?.[1];

const REPORTING = new RegExp(`^Node (${NAME}) is reporting`);

/** The first of the nodes whose failure NodeDegraded repeats. */
export const nodeReportingIn = (message = ''): string | undefined => REPORTING.exec(message)?.[1];
