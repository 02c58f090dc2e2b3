import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from '../user-error';

export interface BuiltFolders {
  plugin: string;
  host: string;
  /** Not part of the installed package. */
  react18Host: string;
}

export function builtFolders(overrides: Partial<BuiltFolders> = {}): BuiltFolders {
  // This code runs from standalone/preview or, bundled, from dist/cli: two levels down either way.
  const dist = path.resolve(path.dirname(fileURLToPath(import.meta.url)), '../../dist');
  const folders = {
    plugin: path.join(dist, 'plugin'),
    host: path.join(dist, 'host'),
    react18Host: path.join(dist, 'host-react-18'),
    ...overrides,
  };
  const missing = [folders.plugin, folders.host].find((folder) => !existsSync(folder));
  if (missing) throw new UserError(`${missing} is missing. Run "npm run build" first.`);
  return folders;
}
