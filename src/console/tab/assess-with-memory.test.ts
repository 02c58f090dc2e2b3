// @vitest-environment jsdom
import { beforeEach, expect, it, vi } from 'vitest';
import { english } from '../../../standalone/english';
import { readAt, scenario } from '../../assessment/testing/simulated';

const KEY = 'update-status-plugin/seen';
const { simulation } = scenario('paused-and-resumed');

/** As after a reload, which leaves only what is stored. */
async function openPage() {
  vi.resetModules();
  const { assessWithMemory } = await import('./assess-with-memory');
  return async (minute: number, isStale = false) => {
    const { snapshot, now } = await readAt(simulation, minute);
    return assessWithMemory(snapshot, { now, t: english, isStale });
  };
}

beforeEach(() => localStorage.clear());

// Browsers hold this format, so never edit the sample.
const FORMAT_1 = `{
  "format": 1,
  "of": "483dcf10-a2b8-48e8-8d44-fa830c644666/1773172882000",
  "at": 1773180000000,
  "running": {
    "startedAt": 1773172882000,
    "isStartSeen": true,
    "lastMove": { "what": "node-draining", "name": "worker-5", "at": 1773179990000 },
    "rebooted": ["worker-5"]
  },
  "operators": { "kube-apiserver": [1773173700000, 1773173715000] },
  "pools": {
    "master": { "began": [1773175470000, 1773175470000], "ended": [1773176690000, 1773176690000], "pauses": [] },
    "worker": {
      "before": { "osImage": "Old OS", "kubeletVersion": "v1.30.1" },
      "began": [1773175470000, 1773175470000],
      "total": 6,
      "pauses": [{ "startedAt": 1773176070000, "endedAt": 1773178770000, "isOver": true }]
    }
  },
  "nodes": {
    "worker-1": { "before": { "osImage": "Older OS" }, "seconds": [1190, 1210] },
    "worker-5": { "began": [1773179985000, 1773180000000] }
  }
}`;

it('opens a memory of format 1', async () => {
  localStorage.setItem(KEY, FORMAT_1);
  const { pauses, nodes, software } = (await (await openPage())(130)).lastUpdate!;
  expect(pauses).toMatchObject([{ pool: 'worker', startedAt: 1773176070000, endedAt: 1773178770000 }]);
  expect(nodes.slowest[0]).toEqual({ name: 'worker-1', minutes: expect.closeTo(20, 0) });
  expect(software.at(-1)!.before).toEqual({ osImage: 'Old OS', kubeletVersion: 'v1.30.1' });
});

it('starts afresh from a memory that it cannot read', async () => {
  localStorage.setItem(KEY, FORMAT_1.replace('"format": 1', '"format": 2'));
  expect((await (await openPage())(130)).lastUpdate!.pauses).toEqual([]);
});

it('keeps what it saw over a reload', async () => {
  await (
    await openPage()
  )(80);
  const { pauses, software } = (await (await openPage())(130)).lastUpdate!;
  expect(pauses).toHaveLength(1);
  expect(software.at(-1)!.before!.kubeletVersion).toBe('v1.33.5');
});

it('writes only what is new, and still knows when it last looked', async () => {
  const lookAt = await openPage();
  await lookAt(90);
  const saved = localStorage.getItem(KEY);
  for (const minute of [92, 94, 96, 98]) await lookAt(minute);
  await lookAt(101, true);
  expect(localStorage.getItem(KEY)).toBe(saved);
  await lookAt(100);
  expect((await lookAt(130)).lastUpdate!.pauses[0].endedAt).toBeDefined();
});
