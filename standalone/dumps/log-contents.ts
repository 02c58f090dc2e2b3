import { drainErrorsIn } from '../../src/cluster/messages/drain';
import { nodeConfig } from '../../src/cluster/node-config';
import type { Pod } from '../../src/cluster/objects';
import { MACHINE_CONFIG_NAMESPACE, NODES } from '../../src/cluster/queries';
import type { ClusterReader } from '../cluster-reader';
import { type DrainError, drainEvent } from './drain-log';
import { faultText } from './file-fault';
import type { FoundFile } from './find-files';
import { addObject, type Contents, noContents } from './objects/contents';
import type { ReadPart } from './part';

/** Presents `oc logs` output from plain files as if it were a must-gather's pod logs. */
export const savedLogs = (parts: readonly ReadPart[]): FoundFile[] =>
  parts.flatMap(({ label, contents: { drainErrors: errors } }, index): FoundFile[] => {
    if (!errors) return [];
    const place = {
      layout: 'gather',
      kind: 'Event',
      namespace: MACHINE_CONFIG_NAMESPACE,
      logOfPod: `saved-${index}`,
    } as const;
    return [{ label, named: false, place, read: () => Promise.resolve({ type: 'log', errors }) }];
  });

async function nodeOfPod(namespace: string, name: string, dump: ClusterReader): Promise<string | undefined> {
  const pod: Pod | undefined = (await dump.list({ kind: 'Pod', namespace, name })).items[0];
  return pod?.spec?.nodeName;
}

/**
 * Finds the node for an error that names none: the daemon's own node, the named pod's node, or the only one
 * draining.
 */
async function nodeOf(
  { message }: DrainError,
  logOfPod: string,
  dump: ClusterReader,
): Promise<string | undefined> {
  if (logOfPod.startsWith('machine-config-daemon'))
    return nodeOfPod(MACHINE_CONFIG_NAMESPACE, logOfPod, dump);
  const [named] = drainErrorsIn(message);
  const podNode = named && (await nodeOfPod(named.namespace, named.pod, dump));
  if (podNode) return podNode;
  const draining = (await dump.list(NODES)).items.filter((node) => nodeConfig(node).step === 'draining');
  return draining.length === 1 ? draining[0]?.metadata.name : undefined;
}

/** The drain errors in the log of a pod, as events. */
export async function logContents(file: FoundFile, pod: string, dump: ClusterReader): Promise<Contents> {
  const contents = noContents();
  try {
    const body = await file.read();
    const errors = body.type === 'log' ? body.errors : [];
    const nodes = await Promise.all(errors.map(async (error) => error.node || nodeOf(error, pod, dump)));
    for (const [index, error] of errors.entries()) {
      const node = nodes[index];
      if (node) {
        addObject(contents, drainEvent({ ...error, node }, `${pod}.log-${index}`, await dump.now()));
      } else {
        contents.flaw ??= `has a drain error whose node the dump does not show: ${error.message.slice(0, 300)}`;
        contents.damagedKinds.add('Event');
      }
    }
  } catch (error) {
    contents.fault = faultText(error);
    contents.damagedKinds.add('Event');
  }
  return contents;
}
