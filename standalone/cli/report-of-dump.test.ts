import { expect, it } from 'vitest';
import { savedSnapshot } from '../../src/report/saved-snapshot';
import { list, toJson } from '../dumps/testing/sample-cluster';
import { fileOf } from '../dumps/testing/saved-files';
import { gather } from '../gather';
import { simulate } from '../simulator/simulate';
import { Messages } from './messages';
import { report } from './report';

const HOUR = 3_600_000;
const FORMATS = ['text', 'markdown', 'json'] as const;

function clusterWith(fault?: 'failed-node') {
  const simulation = simulate({ seed: 7, fault: fault && { name: fault, at: 0 } });
  const minute = Math.ceil(fault ? simulation.faultStart! + 30 : 70);
  const objects = structuredClone(simulation.objectsAt(minute));
  const nodes = objects.filter(({ kind }) => kind === 'Node');
  return { objects, nodes, now: simulation.timeAt(minute), reader: simulation.readerAt(minute) };
}

async function reportOn(objects: unknown[], format: (typeof FORMATS)[number], now?: number) {
  const written: string[] = [];
  const input = { type: 'dump', paths: [fileOf(toJson(list(objects)))] } as const;
  const output = await report({ input, format, now }, new Messages({ write: (text) => written.push(text) }));
  return { output, errors: written.join('') };
}

it('warns of a node whose clock is ahead in every format, and keeps the verdict', async () => {
  const { objects, nodes, now } = clusterWith();
  for (const [index, node] of nodes.entries()) {
    const ready = node.status.conditions.find(({ type }) => type === 'Ready');
    ready.lastHeartbeatTime = new Date(index === 0 ? now + 5 * HOUR : now).toISOString();
  }
  for (const format of FORMATS) {
    const { output, errors } = await reportOn(objects, format);
    for (const text of [output, errors]) expect(text).toContain('is ahead of the rest of the dump');
    if (format === 'json') expect(JSON.parse(output).verdict).toBe('progressing');
  }
});

it('keeps a stuck verdict when --now is before the update began', async () => {
  const { objects, now } = clusterWith('failed-node');
  const { output } = await reportOn(objects, 'json', now - 24 * HOUR);
  expect(JSON.parse(output)).toMatchObject({
    verdict: 'stuck',
    clockWarnings: [expect.stringContaining('--now')],
  });
});

it('neither prints nor saves the credentials in a URL', async () => {
  const { objects, nodes, now, reader } = clusterWith('failed-node');
  const REASON = 'machineconfiguration.openshift.io/reason';
  const failed = nodes.find(({ metadata }) => metadata.annotations[REASON])!;
  failed.metadata.annotations[REASON] = 'Get "https://ann:hunter2@mirror.example/v2/?token=hunter3": EOF';

  const snapshot = await gather(
    {
      ...reader,
      list: async (query) => (query.kind === 'Node' ? { state: 'ready', items: nodes } : reader.list(query)),
    },
    now,
  );
  const outputs = [JSON.stringify(savedSnapshot(snapshot, now))];
  for (const format of FORMATS) outputs.push((await reportOn(objects, format, now)).output);
  for (const output of outputs) {
    expect(output).toContain('https://REDACTED@mirror.example/v2/?token=REDACTED');
    expect(output).not.toContain('hunter');
  }
});
