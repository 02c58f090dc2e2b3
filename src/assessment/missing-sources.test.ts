import { expect, it } from 'vitest';
import { atWorkers, idle } from './testing/clusters';
import { missingSources } from './missing-sources';

it('gives the command that supplies a source which a dump lacks', async () => {
  const diagnosis = await atWorkers(1).without('MachineConfigPool', 'absent').diagnose();
  expect(missingSources(diagnosis)).toMatchObject([
    {
      kind: 'MachineConfigPool',
      command: 'update-status snapshot --output snapshot.json',
    },
  ]);
});

it('names the role that may read alerts', async () => {
  const [missing] = missingSources(await idle().without('Alert').diagnose());
  expect(missing.text).toContain('cluster-monitoring-view');
});

it('gives a command that shows why a request fails, and prints no secret', async () => {
  const { missingSources } = await idle().without('Pod', 'failed').assess();
  expect(missingSources).toMatchObject([{ kind: 'Pod', command: 'oc get pods -A' }]);
});
