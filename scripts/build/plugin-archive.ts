import path from 'node:path';
import { create } from 'tar';
import { PLUGIN_ARCHIVE } from '../../standalone/cli/chart';
import { filesUnder } from '../../standalone/files-under';

/**
 * Puts the built plugin in the chart. The same files give the same bytes, so that a rebuild rolls no pod.
 * It has no entry for a folder: the pod's user may not change the one that it unpacks into.
 */
export function archivePlugin(folder: string, chart: string): Promise<void> {
  const file = path.join(chart, PLUGIN_ARCHIVE);
  return create({ file, cwd: folder, gzip: { level: 9 }, portable: true, noMtime: true }, filesUnder(folder));
}
