import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Playback } from './playback';
import { simulate } from './simulate';

const simulation = simulate({ seed: 7 });
let playback;

function record(query, signal = new AbortController().signal) {
  const changes = [];
  playback.watch(query, (change) => changes.push(change), signal);
  return changes;
}

beforeEach(() => {
  vi.useFakeTimers();
  playback = new Playback(simulation, { speed: 60 });
});

afterEach(() => {
  playback.close();
  vi.useRealTimers();
});

describe('Playback', () => {
  it('runs at its speed, pauses, and stops at the end', async () => {
    vi.advanceTimersByTime(2000);
    expect(playback.minute).toBeCloseTo(2);
    playback.setPaused(true);
    vi.advanceTimersByTime(5000);
    playback.setPaused(false);
    playback.setSpeed(600);
    vi.advanceTimersByTime(1000);
    expect(await playback.now()).toBe(simulation.timeAt(12));
    vi.advanceTimersByTime(60_000);
    expect(playback.minute).toBe(simulation.minutes);
  });

  it('sends the changes that turn the first list into the current one, in either direction', async () => {
    const changes = record({ kind: 'Pod' });
    vi.advanceTimersByTime(70_000);
    playback.seek(20);
    const key = ({ metadata }) => `${metadata.namespace}/${metadata.name}`;
    const pods = new Map(changes[0].source.items.map((pod) => [key(pod), pod]));
    for (const { type, object } of changes.slice(1)) {
      expect(pods.has(key(object))).toBe(type !== 'ADDED');
      if (type === 'DELETED') pods.delete(key(object));
      else pods.set(key(object), object);
    }
    expect(new Set(changes.map(({ type }) => type))).toEqual(
      new Set(['LISTED', 'ADDED', 'MODIFIED', 'DELETED']),
    );
    expect(pods).toEqual(new Map((await playback.list({ kind: 'Pod' })).items.map((pod) => [key(pod), pod])));
  });

  it('lists a named object again when it appears', () => {
    const { name } = simulation.answerAt({ kind: 'MachineConfig' }, 80).items[1].metadata;
    const changes = record({ kind: 'MachineConfig', name });
    playback.seek(80);
    expect(changes.map(({ source }) => source.state)).toEqual(['absent', 'ready']);
  });

  it('lists open watches again for another cluster', () => {
    const changes = record({ kind: 'Node' });
    playback.load(simulate({ seed: 1, topology: 'single-node' }), 5);
    expect(changes.map(({ source }) => source.items.length)).toEqual([9, 1]);
    expect(playback.minute).toBe(5);
  });

  it('tells an aborted watch nothing more', () => {
    const controller = new AbortController();
    const changes = record({ kind: 'Node' }, controller.signal);
    controller.abort();
    playback.seek(60);
    expect(changes).toHaveLength(1);
  });

  it('refuses a speed or minute that is no number', () => {
    expect(() => playback.setSpeed(NaN)).toThrow(/speed/);
    expect(() => playback.seek(NaN)).toThrow(/minute/);
  });
});
