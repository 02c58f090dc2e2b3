import type { Pod } from '../../src/cluster/objects';
import { MACHINE_CONFIG_NAMESPACE } from '../../src/cluster/queries';
import type { ClusterReader } from '../cluster-reader';
import { drainEvent } from './drain-log';
import { faultText } from './file-fault';
import type { FoundFile } from './find-files';
import { addObject, type Contents, noContents } from './objects/contents';

/** The drain errors in the log of a pod, as events. The dump says which node a daemon's pod ran on. */
export async function logContents(file: FoundFile, pod: string, dump: ClusterReader): Promise<Contents> {
  const contents = noContents();
  try {
    const body = await file.read();
    for (const [index, error] of (body.type === 'log' ? body.errors : []).entries()) {
      const node = error.node || (await nodeOfPod(pod, dump));
      if (node) addObject(contents, drainEvent({ ...error, node }, `${pod}.log-${index}`, await dump.now()));
    }
  } catch (error) {
    contents.fault = faultText(error);
    contents.damagedKinds.add('Event');
  }
  return contents;
}

async function nodeOfPod(name: string, dump: ClusterReader): Promise<string | undefined> {
  const { items } = await dump.list({ kind: 'Pod', namespace: MACHINE_CONFIG_NAMESPACE, name });
  const pod: Pod | undefined = items[0];
  return pod?.spec?.nodeName;
}
