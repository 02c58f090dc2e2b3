import { expect, it } from 'vitest';
import { readAt, scenario, withState } from '../../src/assessment/testing/simulated';
import { savedSnapshot } from '../../src/report/saved-snapshot';
import { fileOf } from '../dumps/testing/saved-files';
import { type CheckCommand, parseCommand } from './arguments';
import { check } from './check';
import { Messages } from './messages';

async function runOn(id: string, about: object, ...args: string[]) {
  const { simulation, showAt } = scenario(id);
  const { snapshot, now } = await readAt(simulation, showAt);
  const path = fileOf(JSON.stringify(savedSnapshot(snapshot, now, about)), 'snapshot.json');
  const warnings: string[] = [];
  const command = parseCommand(['check', path, ...args]) as CheckCommand;
  return { ...(await check(command, new Messages({ write: (text) => warnings.push(text) }))), warnings };
}

const run = (id: string, ...args: string[]) => runOn(id, {}, ...args);

it.each([
  ['idle', 'v4.21.3', 0, 'The cluster is ready to update to 4.21.3'],
  ['idle-drains-blocked', '4.21.3', 1, 'The update to 4.21.3 is blocked'],
  ['idle', '4.20.99', 3, 'The check for 4.20.99 is incomplete'],
  ['blocker-ahead', '4.21.4', 1, 'has not finished'],
])('on scenario %s, for %s, exits %i', async (id, target, exit, words) => {
  for (const format of [[], ['--markdown']])
    expect(await run(id, '--to', target, ...format)).toMatchObject({
      exit,
      text: expect.stringContaining(words),
    });
});

it('takes the ids that it prints, still shows what they waive, and names those that waive nothing', async () => {
  const { text } = await run('idle-drains-blocked');
  const ids = Array.from(text.matchAll(/ID for --accept: (\S+)/g), ([, id]) => id);
  const result = await run('idle-drains-blocked', '--json', '--accept', ids.join(), '--accept', 'typo');
  const { nextUpdate, readiness } = JSON.parse(result.text);
  expect([result.exit, nextUpdate.state, nextUpdate.target]).toEqual([0, 'ready', null]);
  expect(readiness.filter(({ accepted }) => accepted).map(({ id }) => id)).toEqual(ids);
  expect(result.warnings).toEqual([expect.stringContaining('--accept typo matches nothing')]);
});

it.each(['', '4.21', 'latest'])('refuses the target "%s"', (target) => {
  expect(() => parseCommand(['check', 'dump', '--to', target])).toThrow('whole version');
});

it('prints the id of a check that was not made', async () => {
  const { snapshot, now } = await readAt(scenario('idle').simulation, 0, withState('Alert', 'forbidden'));
  const command = parseCommand([
    'check',
    fileOf(JSON.stringify(savedSnapshot(snapshot, now))),
  ]) as CheckCommand;
  const { text } = await check(command, new Messages({ write: () => undefined }));
  expect(text).toMatch(/Not checked +Alerts .*ID for --accept: unchecked\/next-alert-firing/);
});

it.each([
  ['--to', '4.21.3', '4.21.4'],
  ['--context', 'a', 'b'],
])('refuses two values of %s', (option, first, second) => {
  const args = ['check', '--cluster', option, first, option];
  expect(() => parseCommand([...args, second])).toThrow(`Give ${option} only once`);
  expect(parseCommand([...args, first]).name).toBe('check');
});

it('opens a snapshot on the target that it was saved with, unless another is given', async () => {
  const about = { target: '4.22.0' };
  expect(await runOn('idle', about)).toMatchObject({
    exit: 1,
    text: expect.stringContaining('4.22.0 is blocked'),
  });
  expect((await runOn('idle', about, '--to', '4.21.3')).exit).toBe(0);
});

it('opens a snapshot in the outage that it was saved in', async () => {
  const origin = { type: 'console', outage: { cause: 'unreachable', ageMs: 600_000 } };
  expect(await runOn('idle', { origin })).toMatchObject({
    exit: 3,
    text: expect.stringContaining('has not answered for 10 minutes'),
  });
  expect(JSON.parse((await runOn('healthy', { origin }, '--json')).text)).toMatchObject({
    outage: origin.outage,
    estimate: null,
  });
});

it('does not call a cluster ready on a dump from long before --now', async () => {
  expect(await run('idle', '--now', '2026-12-10T20:00:00Z')).toMatchObject({
    exit: 3,
    warnings: [expect.stringContaining("is long after the dump's own time")],
  });
});
