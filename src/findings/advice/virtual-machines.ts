import { consolePath } from '../../cluster/console-paths';
import type { Resource } from '../../cluster/resource';
import type { Translate } from '../../shared/translate';
import type { Step } from '../finding';
import { ocOn } from './commands';

export const unmigratableMachineSteps = (machine: Resource, t: Translate): Step[] => [
  {
    text: t('Read why {{name}} cannot migrate', { name: machine.name }),
    url: consolePath(machine),
    command: ocOn('describe', machine),
  },
  {
    action: 'interrupt-workload',
    text: t(
      'With its owner, stop the virtual machine until its node is back, or restart it with the eviction strategy LiveMigrateIfPossible. Either interrupts the guest.',
    ),
  },
];
