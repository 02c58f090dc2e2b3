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
  expect(
    readiness
      .filter(({ accepted }) => accepted)
      .map(({ id }) => id)
      .sort(),
  ).toEqual(ids.sort());
  expect(result.warnings).toEqual([expect.stringContaining('--accept typo matches nothing')]);
});

it.each([
  ['--to', '', 'Give a version such as'],
  ['--to', 'latest', 'Give a version such as'],
  ['--to', 'quay.io/ocp/release@sha256:abc', 'all 64 digits'],
  ['--to', 'quay.io/ocp/release:latest', 'its version as the tag'],
  ['--window', '4', 'Give a duration such as 4h'],
  ['--window', '0h', 'Give a duration such as 4h'],
  ['--namespace', 'a,b', 'one namespace'],
  ['--namespace', 'openshift-storage', 'listed as cluster-wide'],
])('refuses %s "%s"', (option, value, cause) => {
  expect(() => parseCommand(['check', 'dump', option, value])).toThrow(cause);
});

it('leaves wait needing a whole version', () => {
  expect(() => parseCommand(['wait', '--to', '4.21'])).toThrow('whole version');
});

it.each([
  [['--window', '4h'], 0, { minutes: 240, fits: true }],
  [['--window', '1h30m'], 1, { minutes: 90, fits: false }],
  [['--window', '1h30m', '--accept', 'next-window-too-short'], 0, { minutes: 90, fits: false }],
  [[], 0, null],
])('with %j, exits %i', async (args, exit, window) => {
  const result = await run('idle', '--json', ...args);
  expect([result.exit, JSON.parse(result.text).nextUpdate.window]).toEqual([exit, window]);
});

it('gives the plan, and the hop and namespace of each blocker, in JSON', async () => {
  const { exit, text } = await run('idle-target-blocked', '--to', '4.22', '--json');
  const { nextUpdate, readiness } = JSON.parse(text);
  expect([exit, nextUpdate.target]).toEqual([1, '4.22']);
  expect(nextUpdate.plan.hops).toMatchObject([
    { from: '4.20.8', to: '4.21.3', pauseBefore: ['worker'], addOns: ['archive/archive-operator.v1.7.2'] },
    { from: '4.21.3', to: '4.22', resumeAfter: ['worker'], addOns: [] },
  ]);
  expect(readiness.find(({ rule }) => rule === 'next-add-on-incompatible')).toMatchObject({
    blocks: true,
    namespace: 'archive',
    hop: '4.21.3',
  });
});

it("prints one namespace's part, and exits as for the whole cluster", async () => {
  const { exit, text } = await run('idle-drains-blocked', '--namespace', 'lab');
  expect(text).toContain('Blockers in namespace lab: 1.');
  expect(text.match(/^\[Warning\].*/gm)).toEqual(['[Warning] A drain will delete notebook for good']);
  expect([exit, (await run('idle-drains-blocked', '--namespace', 'other')).exit]).toEqual([1, 1]);
});

it('prints the id of a check that was not made', async () => {
  const { snapshot, now } = await readAt(scenario('idle').simulation, 0, withState('Alert', 'forbidden'));
  const command = parseCommand([
    'check',
    fileOf(JSON.stringify(savedSnapshot(snapshot, now))),
  ]) as CheckCommand;
  const { text } = await check(command, new Messages({ write: () => undefined }));
  expect(text).toMatch(/Not checked +Alerts: .*ID for --accept: unchecked\/next-alert-firing/);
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
