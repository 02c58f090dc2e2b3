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

/** The report of any reader, as on the test's API server: it has no alerts, and serves the kinds of every add-on. */
export async function reportOfReader(reader: ClusterReader, now: number) {
  const list: ClusterReader['list'] = async (query) => {
    if (query.kind === 'Alert') return { state: 'absent', items: [] };
    const answer = await reader.list(query);
    const isAddOn = !query.kind.startsWith('Machine');
    return answer.state === 'absent' && isAddOn ? { state: 'ready', items: [] } : answer;
  };
  const report = toReport(assess(await gather({ ...reader, list }, now), now, english), { type: 'cluster' });
  return JSON.parse(JSON.stringify(report));
}
