import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { UserError } from '../user-error';
import type { ChartCommand } from './arguments';
import { chartFiles } from './chart-files';

/** Where the chart has the built plugin. */
export const PLUGIN_ARCHIVE = 'charts/plugin-files/plugin.tar.gz';

async function writeInto(folder: string, files: Record<string, string>): Promise<void> {
  await mkdir(folder, { recursive: true });
  // An older chart is not overwritten either: it may have been edited, or have templates that this one has dropped.
  if ((await readdir(folder)).length > 0)
    throw new UserError(`${folder} is not empty. Name a new folder, or remove this one first`);
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, content, 'base64');
  }
}

/** Writes the Helm chart, and says how to install it. */
export async function chart({ folder }: ChartCommand): Promise<string> {
  const files = chartFiles();
  if (!(PLUGIN_ARCHIVE in files))
    throw new UserError("This command was built without the plugin's files. Run npm run build");
  await writeInto(folder, files).catch((error: unknown) => {
    const [, cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw cause ? new UserError(`Cannot write the chart to ${folder}: ${cause}`) : error;
  });
  return `Wrote the chart to ${folder}. To install it, run this in that folder:

  helm install update-status-plugin . -n update-status-plugin --create-namespace`;
}
