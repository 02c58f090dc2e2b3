import { basename, resolve } from 'node:path';
import type { ClusterVersion } from '../../src/cluster/objects';
import { CLUSTER_VERSION } from '../../src/cluster/queries';
import type { Origin, Outage } from '../../src/cluster/snapshot';
import { nameList } from '../../src/shared/text';
import { isoTime, parseTime } from '../../src/shared/time';
import type { ClusterReader } from '../cluster-reader';
import { english } from '../english';
import { UserError } from '../user-error';
import type { Input } from './arguments';
import type { Messages } from './messages';

export interface OpenInput extends ClusterReader {
  /** Sentences about clocks that disagree, which belong in whatever is shown. */
  clockWarnings: string[];
  /** These three are set only for a dump. */
  capturedAt?: number;
  outage?: Outage | undefined;
  target?: string | undefined;
}

async function judgedAt(cluster: ClusterReader, now: number | undefined): Promise<OpenInput> {
  if (now === undefined) return { ...cluster, clockWarnings: [] };
  const version: ClusterVersion | undefined = (await cluster.list(CLUSTER_VERSION)).items[0];
  const began = parseTime(version?.status?.history?.[0]?.startedTime) ?? now;
  if (now >= began) return { ...cluster, now: () => Promise.resolve(now), clockWarnings: [] };
  const warning = `--now ${isoTime(now)} is before the last update began (${isoTime(began)}). The cluster's own time is used.`;
  return { ...cluster, clockWarnings: [warning] };
}

async function open(input: Input, messages: Messages, now?: number): Promise<OpenInput> {
  if (input.type === 'cluster') {
    const { connect } = await import('../live/connect');
    return judgedAt(await connect({ kubeconfig: input.kubeconfig, context: input.context }), now);
  }
  if (input.paths.includes('-') && process.stdin.isTTY)
    throw new UserError('Standard input is a terminal; pipe a dump into it, or give a path');
  const { openDump } = await import('../dumps/open-dump');
  return openDump(input.paths, {
    now,
    onWarning: (line) => messages.warning(line),
    onProgress: (progress) => messages.progress(progress),
  });
}

/** The reader's time is `now`, unless the cluster's objects show that this is too early. */
export async function openInput(input: Input, messages: Messages, now?: number): Promise<OpenInput> {
  const reader = await open(input, messages, now);
  for (const line of reader.clockWarnings) messages.error(`Warning: ${line}`);
  return reader;
}

export function originOf(input: Input, { clockWarnings, outage }: OpenInput): Origin {
  if (input.type === 'cluster') return { type: 'cluster', clockWarnings };
  const names = input.paths.map((path) => (path === '-' ? 'standard input' : basename(resolve(path))));
  return { type: 'dump', name: nameList(names, english), clockWarnings, outage };
}
