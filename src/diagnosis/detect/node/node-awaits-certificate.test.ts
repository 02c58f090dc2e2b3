import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { certificateRequest } from '../../../assessment/testing/objects';

const rebooting = (minutes: number) => atWorkers(minutes + 5).rebooting('worker-1', minutes);

it('names the request, and folds the lost node', async () => {
  expect(await judge(rebooting(45).add(certificateRequest('worker-1', 40)))).toMatchObject({
    verdict: 'stuck',
    problems: ['node-awaits-certificate'],
    chain: ['Node/worker-1', 'CertificateSigningRequest/csr-worker-1'],
    commands: ['oc describe csr/csr-worker-1', 'oc adm certificate approve csr/csr-worker-1'],
    symptoms: expect.arrayContaining(['node-not-back']),
  });
});

it.each([
  ['a request that is new', 8, certificateRequest('worker-1', 1)],
  ['an old request, early in a reboot', 3, certificateRequest('worker-1', 600)],
  ['a request for a serving certificate', 15, certificateRequest('worker-1', 600, 'kubelet-serving')],
  ["another node's request", 15, certificateRequest('worker-2', 600)],
])('is calm about %s', async (_, minutes, request) => {
  expect(await judge(rebooting(minutes).add(request))).toMatchObject(CALM);
});

it('calls a serving certificate only a possible cause', async () => {
  const cluster = rebooting(45).add(certificateRequest('worker-1', 40, 'kubelet-serving'));
  expect(await judge(cluster)).toMatchObject({
    problems: ['node-awaits-certificate'],
    title: containing('may keep'),
    advice: containing("machine's console"),
  });
});

it('falls back to the lost node where requests may not be read', async () => {
  expect(await judge(rebooting(45).without('CertificateSigningRequest'))).toMatchObject({
    problems: ['node-not-back'],
    commands: expect.arrayContaining(['oc get csr']),
  });
});
