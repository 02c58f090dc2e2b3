import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import * as builders from '../../../src/advice/commands';
import { ROOT } from '../parts/paths';
import { run } from '../parts/programs';

export interface Suggested {
  /** `file:line`. */
  site: string;
  command: string;
}

const isSource = (file: string) => /\.tsx?$/.test(file) && !/\.test\.|testing\/|advice\/commands/.test(file);

/** Every line of the source that builds a command. */
export function commandSites() {
  const files = readdirSync(path.join(ROOT, 'src'), { recursive: true, encoding: 'utf8' }).filter(isSource);
  return files.flatMap((file) => {
    const source = ts.createSourceFile(
      file,
      readFileSync(path.join(ROOT, 'src', file), 'utf8'),
      ts.ScriptTarget.Latest,
    );
    const sites: string[] = [];
    const visit = (node: ts.Node) => {
      if (
        ts.isCallExpression(node) &&
        ts.isIdentifier(node.expression) &&
        Object.hasOwn(builders, node.expression.text)
      )
        sites.push(`src/${file}:${source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1}`);
      ts.forEachChild(node, visit);
    };
    visit(source);
    return sites;
  });
}

/** What is left of a command without the names in it. */
const formOf = (command: string) =>
  command
    .replace(/ -(n|c) \S+/g, '')
    .replace(/[/=][^\s']*|'[^']*'/g, '')
    .replace(/( \S+)\1+/g, '$1');

/** One command of each form from each line, as the tests of the rules build them. */
export async function suggestedCommands(file: string): Promise<Suggested[]> {
  const config = path.join(import.meta.dirname, 'rules.config.mts');
  // Whether they pass is for `npm test` to say.
  await run('npx', ['vitest', 'run', '--reporter=dot', '--config', config], {
    env: { COMMANDS_FILE: file },
  });
  const all: Suggested[] = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  // Some tests name objects that no API server would accept, to see that they stay harmless.
  const possible = all.filter(
    ({ site, command }) =>
      isSource(site?.split(':')[0] ?? '') && !/ [\w.]+=\w*\/|\$\((?!grep )|\\''/.test(command),
  );
  return [
    ...new Map(
      possible
        .sort((a, b) => b.command.localeCompare(a.command))
        .map((one) => [one.site + formOf(one.command), one]),
    ).values(),
  ];
}
