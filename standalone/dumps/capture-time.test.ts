import { expect, it } from 'vitest';
import { openDump } from './open-dump';
import { GATHER, list, mustGather, node, OBJECTS, pod, toYaml } from './testing/sample-cluster';
import { fileOf, folderOf } from './testing/saved-files';

const at = (clock: string) => `2026-03-10T${clock}:00Z`;

const beating = (name: string, clock: string, status = 'True') => ({
  ...node(name),
  status: { conditions: [{ type: 'Ready', status, lastHeartbeatTime: at(clock) }] },
});
const started = (name: string, nodeName: string, clock: string) => ({
  ...pod('shop', name, nodeName),
  status: { containerStatuses: [{ name, state: { running: { startedAt: at(clock) } } }] },
});
const HEALTHY = [beating('a', '11:57'), beating('b', '11:58'), beating('c', '12:00')];

async function timeOf(path: string, now?: string) {
  const dump = await openDump([path], { now: now ? Date.parse(at(now)) : undefined });
  return [new Date(await dump.now()).toISOString().slice(11, 16), ...dump.clockWarnings];
}

// Everything in OBJECTS happened at 11:00.
const dumpOf = (...objects: object[]) => fileOf(toYaml(list([...OBJECTS.slice(0, 3), ...objects])));
const about = (text: string) => expect.stringContaining(text);

it.each<[string, object[], unknown[]]>([
  ['clocks agree', HEALTHY, ['12:00']],
  ['a node is down', [...HEALTHY, beating('d', '08:00', 'Unknown')], ['12:00']],
  ['the only node is all that has moved', [beating('a', '17:00')], ['17:00']],
  ['nothing has a heartbeat', [node('a'), started('p', 'a', '17:00')], ['17:00']],
  ['pods were saved later', [...HEALTHY, started('p', 'a', '13:00'), started('q', 'b', '13:01')], ['13:01']],
  [
    'a node and its pod are ahead',
    [...HEALTHY, beating('d', '17:00'), started('p', 'd', '16:50')],
    ['12:00', about(`node d (${at('17:00')}) is ahead`)],
  ],
  [
    'two nodes are ahead',
    [...HEALTHY, beating('d', '17:00'), beating('e', '17:01')],
    ['12:00', about(`nodes d (${at('17:00')}) and e`)],
  ],
  [
    'only the node that is ahead has a heartbeat',
    [node('a'), node('b'), beating('d', '17:00')],
    ['11:00', about('node d')],
  ],
  [
    'a node is behind',
    [...HEALTHY, beating('d', '07:00')],
    ['12:00', about(`node d (${at('07:00')}) is behind`)],
  ],
  ['one object is ahead', [...HEALTHY, started('p', 'a', '17:00')], ['12:00', about('Pod shop/p')]],
])('finds the time when %s', async (_case, objects, expected) => {
  expect(await timeOf(dumpOf(...objects))).toEqual(expected);
});

it('takes a given time, unless the objects show a later one', async () => {
  const path = dumpOf(...HEALTHY);
  expect(await timeOf(path, '12:50')).toEqual(['12:50']);
  expect(await timeOf(path, '15:00')).toEqual(['15:00', about('is long after')]);
  expect(await timeOf(path, '11:58')).toEqual(['11:58']);
  expect(await timeOf(path, '10:00')).toEqual(['12:00', about(`--now ${at('10:00')} is before`)]);
});

it('lets a given time decide between files from different dumps', async () => {
  const later = { ...node('a'), metadata: { name: 'a', creationTimestamp: '2026-06-01T00:00:00Z' } };
  const path = dumpOf(later, { ...later, metadata: { ...later.metadata, name: 'b' } });
  expect(await timeOf(path, '11:30')).toEqual(['11:30', about('from different dumps')]);
});

it("does not take a gather's own time when its objects are later", async () => {
  const path = folderOf({ ...mustGather(), [`${GATHER}/timestamp`]: at('06:00') });
  expect(await timeOf(path)).toEqual(['11:00', about(`captured at ${at('06:00')}`)]);
});
