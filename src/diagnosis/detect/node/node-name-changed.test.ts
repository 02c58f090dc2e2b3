import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { certificateRequest } from '../../../assessment/testing/objects';

const lost = (minutes: number, askedAt: number) =>
  atWorkers(200).rebooting('worker-1', minutes).add(certificateRequest('localhost', askedAt));

it('ties a silent node to requests under a new name, and approves none', async () => {
  expect(await judge(lost(60, 56))).toMatchObject({
    verdict: 'stuck',
    problems: ['node-name-changed'],
    title: containing('localhost'),
    chain: ['Node/worker-1', 'CertificateSigningRequest/csr-localhost'],
    offered: ['change-infrastructure', 'restart-machine'],
    commands: [],
  });
});

it.each([120, 5])('does not tie it to requests that began %i minutes ago', async (askedAt) => {
  expect((await judge(lost(60, askedAt))).problems).toEqual(['node-not-back']);
});

it('gives the node its usual time to return', async () => {
  expect(await judge(lost(10, 8))).toMatchObject(CALM);
});

it('still leads to the machine where the name says nothing, and takes no guess among several nodes', async () => {
  const asking = () => atWorkers(200).rebooting('worker-1', 60).add(certificateRequest('ip-10-0-9-9', 50));
  expect(await judge(asking())).toMatchObject({
    title: containing('may be'),
    advice: containing('journalctl'),
  });
  expect((await judge(asking().rebooting('worker-2', 60))).problems).toEqual(['node-not-back']);
});

it('is said of the node that rebooted, and not of another that went down meanwhile', async () => {
  const { all } = await judge(lost(60, 56).down('worker-2', 58));
  expect(
    all.filter(({ rule }) => rule === 'node-name-changed').map(({ chain }) => chain.slice(0, -1)),
  ).toEqual([['Node/worker-1']]);
});
