// npm run build [-- TARGET...]
import { parseArgs } from 'node:util';
import { build } from './build/targets';

build(...parseArgs({ strict: false }).positionals).catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
