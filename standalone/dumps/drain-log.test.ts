import { Readable } from 'node:stream';
import { describe, expect, it } from 'vitest';
import { eventsOfNode, MACHINE_CONFIG_NAMESPACE } from '../../src/cluster/queries';
import { drainErrors } from './drain-log';
import { clusterVersion, GATHER, list, mustGather, node, pod, toYaml } from './testing/sample-cluster';
import { fileOf, folderOf, open, tarOf } from './testing/saved-files';

const PODS = `${GATHER}/namespaces/${MACHINE_CONFIG_NAMESPACE}/pods`;
const logOf = (container: string) => `${PODS}/${container}-x/${container}/${container}/logs/current.log`;
const line = (minute: number, text: string) =>
  `2026-03-10T11:${minute}:00.123456789Z I0310 11:${minute}:00.123456       1 drain_controller.go:1] ${text}\n`;

const EVICTION = 'error when evicting pods/"db-0" -n "shop"';
const REFUSAL = `${EVICTION} (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`;
const WAIT =
  'error when waiting for pod "job-1" in namespace "batch" to terminate: global timeout reached: 1m30s';
const failure = (error: string) =>
  `Drain failed. Waiting 1 minute then retrying. Error message from drain: ${error}`;
const TIMEOUT = failure(`${EVICTION}: global timeout reached: 1m30s`);

const LOG = [
  line(10, `node worker-2: ${failure(WAIT)}`),
  line(11, 'node worker-2: operation successful; applying completion annotation'),
  ...[20, 22, 24, 26].flatMap((minute) => [
    line(minute, 'evicting pod shop/db-0'),
    line(minute, REFUSAL),
    line(minute + 1, `node worker-0: ${TIMEOUT}`),
  ]),
  line(30, `node worker-1: ${failure(WAIT)}`),
].join('');

it.each(['folder', 'archive'])("turns the controller's log in a %s into each node's events", async (form) => {
  const files = { ...mustGather(), [logOf('machine-config-controller')]: LOG };
  const { dump } = await open(form === 'folder' ? folderOf(files) : fileOf(await tarOf(files)));
  const event = (name: string, minute: number, message: string) => ({
    type: 'Warning',
    reason: 'DrainLog',
    involvedObject: { kind: 'Node', name },
    lastTimestamp: `2026-03-10T11:${minute}:00Z`,
    message,
  });
  expect((await dump.list(eventsOfNode('worker-0'))).items).toMatchObject([
    ...[23, 25, 27].map((minute) => event('worker-0', minute, TIMEOUT)),
    event('worker-0', 26, REFUSAL),
  ]);
  expect((await dump.list(eventsOfNode('worker-1'))).items).toMatchObject([
    event('worker-1', 30, failure(WAIT)),
  ]);
  expect((await dump.list(eventsOfNode('worker-2'))).items).toEqual([]);
});

it("finds the node, the namespace and the year for an old daemon's log", async () => {
  const log = [
    'I1231 23:50:00.1 32 daemon.go:1] evicting pod shop/db-0',
    'I1231 23:51:30.1 32 update.go:1] Draining failed with: error when evicting pod "db-0": global timeout, retrying',
  ].join('\r\n');
  const daemon = pod(MACHINE_CONFIG_NAMESPACE, 'machine-config-daemon-x', 'worker-1');
  const { dump } = await open(
    folderOf({
      ...mustGather(),
      [logOf('machine-config-daemon')]: log,
      [`${PODS}/machine-config-daemon-x/machine-config-daemon-x.yaml`]: toYaml(daemon),
    }),
  );
  expect((await dump.list(eventsOfNode('worker-1'))).items).toMatchObject([
    {
      message: `Draining failed with: ${EVICTION}: global timeout, retrying`,
      lastTimestamp: '2025-12-31T23:51:30Z',
    },
  ]);
});

it('does not depend on where the chunks of a log end', async () => {
  const inChunks = (size: number) =>
    drainErrors(
      Readable.from(LOG.match(new RegExp(`[^]{1,${size}}`, 'g'))!.map((text) => Buffer.from(text))),
    );
  const whole = await inChunks(LOG.length);
  expect(whole).toHaveLength(5);
  for (const size of [1, 7, 300]) expect(await inChunks(size)).toEqual(whole);
});

describe('the saved output of oc logs', () => {
  const plain = (log: string) => log.replace(/^\S+ /gm, '');
  const REFUSED = plain(line(20, 'evicting pod shop/db-0') + line(20, REFUSAL));
  const draining = (name: string) => ({
    ...node(name),
    metadata: { name, annotations: { 'machineconfiguration.openshift.io/desiredDrain': 'drain-rendered-1' } },
  });

  async function read(log: string | Buffer, ...objects: object[]) {
    const { dump, warnings } = await open(
      fileOf(toYaml(list([clusterVersion(), ...objects]))),
      fileOf(log, 'out'),
    );
    const { items } = await dump.list(eventsOfNode('worker-0'));
    return { messages: items.map(({ message }) => message), warnings };
  }

  it.each([
    ['as it is', plain(LOG)],
    ['with timestamps and a prefix', LOG.replace(/^(?=.)/gm, '[pod/machine-config-controller-x/main] ')],
    ['from PowerShell', Buffer.from(`\ufeff${plain(LOG).replaceAll('\n', '\r\n')}`, 'utf16le')],
    [
      'below objects',
      `${toYaml(node('worker-0'))}$ oc logs deployment/machine-config-controller\n${plain(LOG)}`,
    ],
  ])('is read %s', async (_form, log) => {
    expect(await read(log)).toEqual({ messages: [TIMEOUT, TIMEOUT, TIMEOUT, REFUSAL], warnings: [] });
  });

  it("gives a mere refusal to the pod's node, or to the only one that is draining", async () => {
    const expected = { messages: [REFUSAL], warnings: [] };
    expect(await read(REFUSED, draining('worker-0'), node('worker-1'))).toEqual(expected);
    expect(await read(REFUSED, draining('worker-0'), draining('worker-1'), pod('shop', 'db-0'))).toEqual(
      expected,
    );
  });

  it('does not guess between two drains', async () => {
    expect(await read(REFUSED, draining('worker-0'), draining('worker-1'))).toEqual({
      messages: [],
      warnings: [expect.stringContaining(`whose node the dump does not show: ${EVICTION}`)],
    });
  });

  it.each(['node worker-0: Evicted pod shop/db-0', 'node worker-1: operation successful'])(
    'forgets a refusal after "%s"',
    async (end) => {
      expect((await read(REFUSED + plain(line(21, end)), draining('worker-0'))).messages).toEqual([]);
    },
  );
});
