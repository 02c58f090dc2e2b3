import { expect, it } from 'vitest';
import { drainErrorsIn } from './drain';

it('reads each pod of a list of errors', () => {
  const refused = 'error when evicting pods/"a" -n "shop": global timeout reached: 1m30s';
  const lingering = 'error when waiting for pod "b" in namespace "bank" to terminate: timed out';
  expect(drainErrorsIn(`[${refused}, ${lingering}]`)).toEqual([
    {
      pod: 'a',
      namespace: 'shop',
      terminating: false,
      webhook: undefined,
      isVirtualMachine: false,
      text: refused,
    },
    {
      pod: 'b',
      namespace: 'bank',
      terminating: true,
      webhook: undefined,
      isVirtualMachine: false,
      text: lingering,
    },
  ]);
});

it('finds the webhook, through escaped quotes too', () => {
  const message = JSON.stringify(
    'error when evicting pods/"a" -n "shop": admission webhook "x.example.com" denied',
  );
  expect(drainErrorsIn(message)).toMatchObject([{ pod: 'a', webhook: 'x.example.com' }]);
});

it('takes nothing for a pod that is not a name', () => {
  expect(drainErrorsIn('error when evicting pods/"$(reboot)" -n "shop": no')).toEqual([]);
});
