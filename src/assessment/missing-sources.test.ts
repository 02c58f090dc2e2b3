import { expect, it } from 'vitest';
import { atWorkers, idle } from './testing/clusters';
import { missingSources } from './missing-sources';

it('gives the command that supplies a source which a dump lacks', async () => {
  const diagnosis = await atWorkers(1).without('MachineConfigPool', 'absent').diagnose();
  expect(missingSources(diagnosis)).toMatchObject([
    {
      kind: 'MachineConfigPool',
      command: 'oc get machineconfigpools.machineconfiguration.openshift.io -o yaml',
    },
  ]);
});

it('names the role that may read alerts', async () => {
  const [missing] = missingSources(await idle().without('Alert').diagnose());
  expect(missing.text).toContain('cluster-monitoring-view');
});
