// For a preview that runs from source. The build replaces this module with the folders' contents.
import { fileURLToPath } from 'node:url';
import type { BuiltFolders } from './static-files';

const built = (name: string): string => fileURLToPath(new URL(`../../dist/${name}`, import.meta.url));

export const DEFAULT_FOLDERS: BuiltFolders = {
  plugin: built('plugin'),
  host: built('host'),
  react18Host: built('host-react-18'),
};
