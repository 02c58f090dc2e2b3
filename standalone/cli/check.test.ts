import { expect, it } from 'vitest';
import { readAt, scenario } from '../../src/assessment/testing/simulated';
import { savedSnapshot } from '../../src/report/saved-snapshot';
import { fileOf } from '../dumps/testing/saved-files';
import { type CheckCommand, parseCommand } from './arguments';
import { check } from './check';
import { Messages } from './messages';

async function run(id: string, ...args: string[]) {
  const { simulation, showAt } = scenario(id);
  const { snapshot, now } = await readAt(simulation, showAt);
  const path = fileOf(JSON.stringify(savedSnapshot(snapshot, now)), 'snapshot.json');
  const warnings: string[] = [];
  const command = parseCommand(['check', path, ...args]) as CheckCommand;
  return { ...(await check(command, new Messages({ write: (text) => warnings.push(text) }))), warnings };
}

it.each([
  ['idle', '4.21.3', 0, 'The cluster is ready to update to 4.21.3'],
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
