import type { Pod } from '../../src/cluster/objects';
import type { LogReply, LogRequest } from '../cluster-reader';
import type { Simulation } from './simulate';

const STARTED = [
  'I builder.go:298] starting up',
  'I leaderelection.go:254] attempting to acquire leader lease',
  'I leaderelection.go:268] successfully acquired lease',
];
const RUNNING = ['I base_controller.go:82] caches are synced', 'I base_controller.go:119] starting workers'];
const CRASHED = [
  'E config.go:71] could not load /var/run/configmaps/config/config.yaml',
  'F cmd.go:182] invalid configuration: unknown field "servingInfo.bindAddres"',
];

/** A few lines in the format of klog that fit the container's state, or the API server's refusal. */
export function podLogAt(simulation: Simulation, minute: number, request: LogRequest): LogReply {
  const { namespace, pod: name, previous, tailLines, limitBytes } = request;
  const pod: Pod | undefined = simulation.answerAt({ kind: 'Pod', namespace, name }, minute).items[0];
  if (!pod) return { status: 404, text: `pods "${name}" not found` };

  const statuses = [...(pod.status?.containerStatuses ?? []), ...(pod.status?.initContainerStatuses ?? [])];
  const container = statuses.find((each) => each.name === (request.container ?? each.name));
  if (!container) return { status: 400, text: `pod ${name} has no such container` };

  const { state, lastState } = container;
  const subject = `container "${container.name}" in pod "${name}"`;
  const ended = previous || state?.waiting ? lastState?.terminated : state?.terminated;
  if (previous && !ended) return { status: 400, text: `previous terminated ${subject} not found` };
  if (state?.waiting && !ended)
    return { status: 400, text: `${subject} is waiting to start: ${state.waiting.reason ?? ''}` };

  const time = new Date(ended?.finishedAt ?? state?.running?.startedAt ?? simulation.timeAt(minute));
  const stamp = time.toISOString().replace(/^\d+-(\d+)-(\d+)T(.*)Z$/, '$1$2 $3000       1');
  const crashed = ended?.message ? [`F cmd.go:182] ${ended.message}`] : CRASHED;
  const lines = [...STARTED, ...(ended?.exitCode ? crashed : RUNNING)].map(
    (line) => `${line.replace(' ', `${stamp} `)}\n`,
  );
  return { status: 200, text: lines.slice(-tailLines).join('').slice(0, limitBytes) };
}
