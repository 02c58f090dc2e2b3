import { expect, it } from 'vitest';
import { english } from '../../../standalone/english';
import { assess } from '../assess';
import { idle } from '../testing/clusters';
import { condition, NOW } from '../testing/objects';
import type { TestCluster } from '../testing/test-cluster';

const image = (digit: string, repository = 'quay.io/ocp/release') =>
  `${repository}@sha256:${digit.repeat(64)}`;

const offering = () =>
  idle().edit('ClusterVersion', 'version', ({ status }) => {
    status.history[0].image = status.desired.image = image('0');
    status.availableUpdates = [
      { version: '4.20.9', image: image('1') },
      { version: '4.21.2', image: image('2') },
      { version: '4.21.10', image: image('3') },
    ];
    status.conditionalUpdates = [
      {
        release: { version: '4.21.11' },
        risks: [{ name: 'Slow' }],
        conditions: [condition('Recommended=False')],
      },
    ];
  });

const answer = async (cluster: TestCluster, target: string) =>
  assess(await cluster.snapshot(), NOW, english, { target }).nextUpdate;

it.each([
  ['4.21', '4.21.10', image('3'), 'ready'],
  ['4.20', '4.20.9', image('1'), 'ready'],
  [image('2', 'mirror.example.com/ocp'), '4.21.2', image('2', 'mirror.example.com/ocp'), 'ready'],
  [image('2', 'quay.io/ocp/release:4.20.9'), '4.21.2', image('2', 'quay.io/ocp/release:4.20.9'), 'ready'],
  ['quay.io/ocp/release:4.21.2-x86_64', '4.21.2', 'quay.io/ocp/release:4.21.2-x86_64', 'blocked'],
  [image('0'), '4.20.8', image('0'), 'blocked'],
])('takes %s for %s', async (asked, target, targetImage, state) => {
  expect(await answer(offering(), asked)).toMatchObject({ target, targetImage, state });
});

it('says of a minor version with no offer what it says of a whole one', async () => {
  expect(await answer(idle(), '4.21')).toMatchObject({ target: '4.21', state: 'incomplete' });
  expect((await answer(idle(), '4.20')).findings[0].title).toBe('The cluster is already at 4.20');
});

it('passes no check that needs the version of an unknown image', async () => {
  const { state, headline, checks, findings } = await answer(
    offering().operatorSays('dns', 'Upgradeable=False'),
    image('9'),
  );
  expect([state, headline]).toEqual(['incomplete', expect.stringContaining('for sha256:999999999999… is')]);
  expect(checks.filter((check) => check.state === 'unknown').map(({ id }) => id)).toEqual(
    expect.arrayContaining([
      'next-target-unreachable',
      'next-target-risk',
      'next-acknowledgement-needed',
      'next-add-on-incompatible',
      'next-removed-api',
      'next-kubelet-skew',
      'next-not-upgradeable',
    ]),
  );
  expect(findings[0]).toMatchObject({ rule: 'next-not-upgradeable', group: 'minor' });
});

it('leaves out the risks of other versions once one is chosen', async () => {
  const rules = (await answer(offering(), '4.20.9')).findings.map(({ rule }) => rule);
  expect(rules).not.toContain('next-update-risk');
});
