// Grows a real must-gather into that of a large cluster with one stuck drain.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { listText } from '../standalone/dumps/text/list-items';

const NEW_CONFIG = 'rendered-worker-next';
const DRAIN_BEGAN = '2024-10-24T13:45:00Z';

export const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path));

function edit(file: string, change: (text: string) => string): void {
  writeFileSync(file, change(readFileSync(file, 'utf8')));
}

const draining = (node: string): string =>
  node
    .replace(/(desiredConfig: |desiredDrain: )(uncordon-)?rendered-\S+/g, (_, key: string, verb?: string) =>
      [key, verb && 'drain-', NEW_CONFIG].join(''),
    )
    .replace('/state: Done', '/state: Working')
    .replace(
      /^spec:\n/m,
      `$&  unschedulable: true\n  taints:\n  - effect: NoSchedule\n    key: node.kubernetes.io/unschedulable\n    timeAdded: "${DRAIN_BEGAN}"\n`,
    );

/** Each of the model's daemon pods once more for each new node: in the list and, as a gather does, in a file of its own. */
function addDaemonPods(list: string, model: string, nodes: string[]): void {
  const text = readFileSync(list, 'utf8');
  const items = listText(text)?.items ?? [];
  const daemons = items
    .map(({ start, end }) => text.slice(start, end))
    .filter((pod) => pod.includes(`nodeName: ${model}\n`) && pod.includes('kind: DaemonSet'));
  const added = daemons.flatMap((daemon) =>
    nodes.map((node, index) => {
      const name = `${/^ {4}name: (\S+)/m.exec(daemon)?.[1]}-${index}`;
      const pod = daemon.replace(/^( {4}name: )\S+/m, `$1${name}`).replaceAll(model, node);
      const folder = join(dirname(list), '../pods', name);
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, `${name}.yaml`), `---\n${pod.replace(/^[- ] /gm, '')}`);
      return pod;
    }),
  );
  const end = items.at(-1)?.end ?? 0;
  writeFileSync(list, text.slice(0, end) + added.join('') + text.slice(end));
}

export function growToStuckDrain(dump: string, nodeCount: number): void {
  const files = filesIn(dump);
  const nodeFiles = files.filter((path) => /\/core\/nodes\/[^/]+$/.test(path));
  const workers = nodeFiles.filter((path) => basename(path).includes('-worker-'));
  const [modelFile = ''] = workers;
  const model = basename(modelFile, '.yaml');
  const nodes = Array.from({ length: nodeCount - nodeFiles.length }, (_, index) => `worker-${index}`);
  const modelText = readFileSync(modelFile, 'utf8');
  for (const node of nodes)
    writeFileSync(join(dirname(modelFile), `${node}.yaml`), modelText.replaceAll(model, node));
  for (const list of files.filter((path) => path.endsWith('/core/pods.yaml')))
    addDaemonPods(list, model, nodes);

  edit(modelFile, draining);
  edit(files.find((path) => path.endsWith('/machineconfigpools/worker.yaml')) ?? '', (pool) =>
    pool
      .replace(/^( {4}name: )rendered-\S+/m, `$1${NEW_CONFIG}`)
      .replace(/^( {2}machineCount: )\d+/m, `$1${workers.length + nodes.length}`)
      .replace(/^( {2}(updated|ready)MachineCount: )\d+/gm, '$1 0'),
  );
}
