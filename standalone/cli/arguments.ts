import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { UserError } from '../user-error';
import { parseTime } from './parse-time';

export type Input =
  { type: 'dump'; paths: string[] } | { type: 'cluster'; kubeconfig?: string; context?: string };

export interface ReportCommand {
  name: 'report';
  input: Input;
  now?: number;
  format: 'text' | 'json' | 'markdown';
}

export interface PreviewCommand {
  name: 'preview';
  input: Input | { type: 'simulator'; scenario?: string };
  now?: number;
  host: string;
  port: number;
}

export type Command = ReportCommand | PreviewCommand | { name: 'help' } | { name: 'version' };

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
  cluster: { type: 'boolean' },
  kubeconfig: { type: 'string' },
  context: { type: 'string' },
  now: { type: 'string' },
  json: { type: 'boolean', only: 'report' },
  markdown: { type: 'boolean', only: 'report' },
  scenario: { type: 'string', only: 'preview' },
  port: { type: 'string', only: 'preview' },
  host: { type: 'string', only: 'preview' },
} as const;

type Option = keyof typeof OPTIONS;
type Values = { [O in Option]?: (typeof OPTIONS)[O]['type'] extends 'string' ? string : boolean };

const misuse = (cause: string): UserError => new UserError(`${cause}; see update-status --help`);

/** Checks the options itself, since Node's messages run over several lines. */
function split(args: string[]): { values: Values; positionals: string[] } {
  const { values, positionals, tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    if (!Object.hasOwn(OPTIONS, token.name)) throw misuse(`Unknown option ${token.rawName}`);
    const option = OPTIONS[token.name as Option];
    const hasValue = token.value && (token.inlineValue || !token.value.startsWith('--'));
    if (option.type === 'string' && !hasValue) throw misuse(`${token.rawName} needs a value`);
    if (option.type === 'boolean' && token.inlineValue) throw misuse(`${token.rawName} takes no value`);
    if ('only' in option && option.only !== positionals[0] && !values.help)
      throw misuse(`${token.rawName} is an option of ${option.only}`);
  }
  return { values: values as Values, positionals };
}

function inputOf(
  paths: string[],
  { cluster, kubeconfig, context }: Values,
  from?: string,
): Input | undefined {
  const located = (path: string): string => (from && path !== '-' ? resolve(from, path) : path);
  const live = cluster ?? kubeconfig ?? context;
  if (live && paths.length > 0) throw misuse('Give a path or a cluster, not both');
  if (live) return { type: 'cluster', kubeconfig: kubeconfig && located(kubeconfig), context };
  if (paths.includes('')) throw misuse('A path is empty');
  return paths.length > 0 ? { type: 'dump', paths: paths.map(located) } : undefined;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw misuse(`--port takes a number up to 65535, not "${text}"`);
  return Number(text);
}

/** `from` is the folder that relative paths start at, where that is not the current one. */
export function parseCommand(args: string[], from?: string): Command {
  const { values, positionals } = split(args);
  const [name, ...paths] = positionals;
  if (values.help || name === 'help') return { name: 'help' };
  if (values.version) return { name: 'version' };
  if (name !== 'report' && name !== 'preview')
    throw misuse(`${name === undefined ? 'No command' : `Unknown command "${name}"`}: use report or preview`);

  const input = inputOf(paths, values, from);
  const now = values.now === undefined ? undefined : parseTime(values.now);
  if (name === 'report') {
    if (!input) throw misuse('Give the path of a dump, - for standard input, or --cluster');
    if (values.json && values.markdown) throw misuse('Give --json or --markdown, not both');
    const format = (['json', 'markdown'] as const).find((flag) => values[flag]) ?? 'text';
    return { name, input, now, format };
  }
  const { scenario, host = '127.0.0.1', port = '9000' } = values;
  if (input && scenario) throw misuse('--scenario is for the simulator, not for a dump or a cluster');
  if (now !== undefined && input?.type !== 'dump') throw misuse('preview takes --now only with a dump');
  return { name, input: input ?? { type: 'simulator', scenario }, now, host, port: parsePort(port) };
}
