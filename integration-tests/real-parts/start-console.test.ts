import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { newFolder, run } from './parts/programs';

const LOGGED_IN =
  'case $2 in --show-token) echo the-token;; --show-server) echo https://api.invalid;; *) exit 1;; esac';

/** No container engine runs here, so a stand-in prints what it would be given. */
function startConsole(system: string, oc = LOGGED_IN) {
  const folder = newFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const programs = {
    oc,
    uname: `echo ${system}`,
    podman: 'echo "$*"; echo "$BRIDGE_K8S_AUTH_BEARER_TOKEN" >&2',
  };
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(path.join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return run('scripts/start-console.sh', [], { env: { PATH: folder + path.delimiter + process.env.PATH } });
}

it.each([
  ['Linux', '--network host --env BRIDGE_LISTEN=http://127.0.0.1:9000', '127.0.0.1'],
  ['Darwin', '--publish 127.0.0.1:9000:9000', 'host.containers.internal'],
])(
  'keeps the console on loopback on %s, and the token out of its arguments',
  async (system, network, host) => {
    const { stdout, stderr } = await startConsole(system);
    expect(stdout).toContain(network);
    expect(stdout).toContain(`BRIDGE_PLUGINS=update-status-plugin=http://${host}:9001`);
    expect(stdout).not.toContain('the-token');
    expect(stderr).toBe('the-token\n');
  },
);

it('asks for a login', async () => {
  expect(await startConsole('Linux', 'exit 1')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Run oc login'),
  });
});
