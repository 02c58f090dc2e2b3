import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { commandSites, type Suggested, suggestedCommands } from './commands/suggested';
import { Targets } from './commands/targets';
import { ApiServer } from './parts/api-server';
import { API_SERVER, describeWith } from './parts/needs';
import { Player } from './parts/player';
import { run } from './parts/programs';
import { simulation } from './parts/simulated';

/** `oc adm upgrade --clear` and `oc adm certificate approve` have no dry run, and change only this throwaway server. */
const CHANGES = / (patch|create|annotate|label|scale|delete|debug|adm uncordon|adm drain) /;

function asDryRun(command: string) {
  // It would wait for a pod that no kubelet starts.
  if (command.endsWith(' must-gather')) return `${command} --help`;
  return CHANGES.test(command) ? command.replace(/( -- |$)/, ' --dry-run=server$1') : command;
}

/** With no kubelet, this is as far as a command gets that has been understood and has found its node. */
const NO_KUBELET = /no preferred addresses|address not allowed|error trying to reach service/;

describeWith([...API_SERVER, 'oc'], 'the commands that findings suggest', () => {
  const server = new ApiServer();
  const targets = new Targets(server);
  let suggested: Suggested[] = [];

  beforeAll(async () => {
    [suggested] = await Promise.all([
      suggestedCommands(path.join(server.folder, 'commands')),
      server.start(),
    ]);
    await targets.prepare();
    await new Player(server).show(
      simulation('idle')().objects.filter(({ kind }) => kind === 'ClusterVersion'),
    );
    const overrides = [{ kind: 'Deployment', group: 'apps', namespace: 'a', name: 'b', unmanaged: true }];
    await server.call('PATCH', '/apis/config.openshift.io/v1/clusterversions/version', {
      spec: { overrides },
    });
  });
  afterAll(() => server.stop());

  it('are each built by some test of the rules, so that none goes unchecked', () => {
    const reached = new Set(suggested.map(({ site }) => site));
    const sites = commandSites();
    expect(sites.length).toBeGreaterThan(50);
    expect(sites.filter((site) => !reached.has(site))).toEqual([]);
  });

  it('all work with real oc, changes as server dry runs', async () => {
    const env = { KUBECONFIG: server.adminKubeconfig, HOME: server.folder, EDITOR: 'true' };
    const failures = [];
    for (const [command, site] of new Map(suggested.map((one) => [one.command, one.site]))) {
      const error = await targets.addFor(command).then(async () => {
        const { code, stderr } = await run('sh', ['-c', asDryRun(command)], { env, cwd: server.folder });
        return code !== 0 && !(command.includes('node-logs') && NO_KUBELET.test(stderr)) && stderr;
      }, String);
      if (error) failures.push(`${site}: ${command}\n${error.slice(0, 400)}`);
    }
    expect(failures).toEqual([]);
  });
});
