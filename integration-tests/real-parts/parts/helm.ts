import { loadAll } from 'js-yaml';
import type { ApiServer } from './api-server';
import { CHART } from './paths';
import { eventually, run, start, succeed } from './programs';

export const PLUGIN = 'update-status-plugin';

export const set = (...values: string[]) => values.flatMap((value) => ['--set', value]);

// Manifests and API replies are checked field by field, so a type would add nothing.
export type Manifest = ReturnType<typeof JSON.parse>;

export async function renderChart(chart: string, ...args: string[]): Promise<Manifest[]> {
  return loadAll(await succeed('helm', ['template', 'any', chart, ...args])).filter(Boolean);
}

export const render = (...values: string[]) => renderChart(CHART, ...set(...values));

export const pods = (manifests: Manifest[]) => manifests.flatMap((manifest) => manifest.spec?.template ?? []);

/** Does the kubelet's work: runs a Job's own command as its service account. */
export async function runJobCommand(server: ApiServer, job: Manifest, env = {}) {
  const { serviceAccountName, containers } = job.spec.template.spec;
  const [command, ...args] = containers[0].command;
  const kubeconfig = await server.kubeconfigOfAccount(job.metadata.namespace, serviceAccountName);
  return run(command, args, { env: { KUBECONFIG: kubeconfig, HOME: server.folder, ...env } });
}

async function completeJob(server: ApiServer, jobPath: string) {
  const job = await server.call('GET', jobPath);
  const { code, stderr } = await runJobCommand(server, job);
  if (code !== 0) throw new Error(`${job.metadata.name} failed: ${stderr}`);
  const now = new Date().toISOString();
  const conditions = ['SuccessCriteriaMet', 'Complete'].map((type) => ({ type, status: 'True' }));
  await server.call('PATCH', `${jobPath}/status`, {
    status: { startTime: now, completionTime: now, succeeded: 1, conditions },
  });
  return job;
}

export const helmEnvironment = (server: ApiServer) => ({
  env: { KUBECONFIG: server.adminKubeconfig, HOME: server.folder },
});

/** Runs helm, and the hook Job that it waits for, which it returns. */
export async function helmWithHook(server: ApiServer, namespace: string, hook: string, args: string[]) {
  const helm = start('helm', [...args, '--namespace', namespace], helmEnvironment(server));
  try {
    const jobPath = `/apis/batch/v1/namespaces/${namespace}/jobs/${PLUGIN}-${hook}`;
    await eventually(() => server.call('GET', jobPath), helm);
    const job = await completeJob(server, jobPath);
    const { code, stderr } = await helm.ended;
    if (code !== 0) throw new Error(`helm failed: ${stderr}`);
    return job;
  } finally {
    await helm.stop();
  }
}
