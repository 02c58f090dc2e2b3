import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

export const markdownTable = (heads: string[], rows: string[][]): string =>
  [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

export const code = (text: string): string => `\`${text}\``;

/** Writes files by their paths in the project. With `--check`, fails instead when one is stale. */
export function generate(script: string, files: Record<string, string>): void {
  const options = process.argv.slice(2);
  if (options.some((option) => option !== '--check')) {
    console.error('The only option is --check.');
    process.exitCode = 2;
    return;
  }
  for (const [name, text] of Object.entries(files)) {
    const path = resolve(__dirname, '..', name);
    if (options.length === 0) {
      writeFileSync(path, text);
    } else if (!existsSync(path) || readFileSync(path, 'utf8').replaceAll('\r\n', '\n') !== text) {
      console.error(`${name} is stale. Run: npm run ${script}`);
      process.exitCode = 1;
    }
  }
}
