import { expect, it } from 'vitest';
import { atWorkers } from '../testing/clusters';
import { pod } from '../testing/objects';
import { podEntries } from './entries';

async function faultAfter(exit: { reason: string; message?: string }) {
  const crashing = pod('shop/web-1', { state: 'crash-loop', minutes: 20 });
  crashing.status!.containerStatuses![0]!.lastState = { terminated: { exitCode: 137, ...exit } };
  return podEntries([crashing], await atWorkers(5).diagnose())[0]?.fault;
}

it('says what a known error of a pod means', async () => {
  expect(await faultAfter({ reason: 'OOMKilled' })).toContain('The container ran out of memory.');
});

it('quotes an error that it does not know', async () => {
  expect(await faultAfter({ reason: 'Error', message: 'no ledger' })).toContain('The message is: no ledger');
});
