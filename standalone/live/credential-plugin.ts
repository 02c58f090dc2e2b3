import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import * as v from 'valibot';
import { firstLine } from './first-line';
import type { Kubeconfig } from './kubeconfig';
import { ExecCredential, type ExecEntry } from './kubeconfig-schema';

type Issued = v.InferOutput<typeof ExecCredential>['status'];

function execInfo({ apiVersion, provideClusterInfo }: ExecEntry, { cluster }: Kubeconfig, ca = ''): string {
  const info = {
    server: cluster.server,
    'tls-server-name': cluster['tls-server-name'] || undefined,
    'insecure-skip-tls-verify': cluster['insecure-skip-tls-verify'] || undefined,
    'certificate-authority-data': Buffer.from(ca).toString('base64') || undefined,
    'proxy-url': cluster['proxy-url'] || undefined,
    config: cluster.extensions.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension,
  };
  const spec = { interactive: false, ...(provideClusterInfo && { cluster: info }) };
  return JSON.stringify({ apiVersion, kind: 'ExecCredential', spec });
}

function failureOf(error: unknown): Error {
  const { killed, code, stderr } = error as { killed?: boolean; code?: unknown; stderr?: string };
  if (killed) return new Error('its credential plugin may be waiting for a login. Run oc whoami to see it.');
  if (code === 'ENOENT') return new Error('its credential plugin is not installed');
  // The other messages quote the plugin's arguments or output, either of which may hold a secret.
  if (stderr === undefined) return new Error('its credential plugin printed no ExecCredential');
  return new Error(['its credential plugin failed', firstLine(stderr)].filter(Boolean).join(': '));
}

/** Runs the user's `exec` entry as oc does when it has no terminal. */
export async function runCredentialPlugin(
  exec: ExecEntry,
  config: Kubeconfig,
  ca: string | undefined,
  timeout: number,
): Promise<Issued> {
  const isOnPath = path.basename(exec.command) === exec.command;
  const env = {
    ...process.env,
    ...Object.fromEntries(exec.env.map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: execInfo(exec, config, ca),
  };
  try {
    const command = isOnPath ? exec.command : path.resolve(config.user.folder, exec.command);
    const running = promisify(execFile)(command, exec.args, { env, timeout, killSignal: 'SIGKILL' });
    running.child.stdin?.end();
    return v.parse(ExecCredential, JSON.parse((await running).stdout)).status;
  } catch (error) {
    throw failureOf(error);
  }
}
