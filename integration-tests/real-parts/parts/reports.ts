import { assess } from '../../../src/assessment/assess';
import { toReport } from '../../../src/report/update-report';
import type { ClusterReader } from '../../../standalone/cluster-reader';
import { english } from '../../../standalone/english';
import { gather } from '../../../standalone/gather';
import { CLI } from './paths';
import { succeed } from './programs';

/** What the built command prints for a live cluster. */
export async function reportOfCluster(kubeconfig: string, now: number) {
  const args = [CLI, 'report', '--cluster', '--json', '--now', new Date(now).toISOString()];
  return JSON.parse(await succeed(process.execPath, args, { env: { KUBECONFIG: kubeconfig } }));
}

/** The report of any reader, without the alerts that a live cluster lacks. */
export async function reportOfReader(reader: ClusterReader, now: number) {
  const list: ClusterReader['list'] = async (query) =>
    query.kind === 'Alert' ? { state: 'absent', items: [] } : reader.list(query);
  const report = toReport(assess(await gather({ ...reader, list }, now), now, english), { type: 'cluster' });
  return JSON.parse(JSON.stringify(report));
}
