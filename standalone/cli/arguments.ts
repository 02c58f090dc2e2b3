import { CommanderError, Option, Command as Program } from 'commander';
import { resolve } from 'node:path';
import { version } from '../../package.json';
import { MINUTE } from '../../src/shared/time';
import type { Milestone } from '../../src/update/finish';
import { UserError } from '../user-error';
import { CHECK_EXITS, EXAMPLES, INPUT_HELP, WAIT_EXITS } from './help-text';
import {
  nonEmpty,
  parseDuration,
  parseIds,
  parseNamespace,
  parsePort,
  parseTarget,
  parseTime,
  parseVersion,
} from './option-values';

interface ClusterInput {
  type: 'cluster';
  kubeconfig?: string;
  context?: string;
}

export type Input = { type: 'dump'; paths: string[] } | ClusterInput;

export interface ReportCommand {
  name: 'report';
  input: Input;
  now?: number;
  format: 'text' | 'json' | 'markdown';
  target?: string;
  windowMinutes?: number;
  /** The path of a snapshot to compare with. */
  baseline?: string;
}

export interface CheckCommand extends Omit<ReportCommand, 'name' | 'baseline'> {
  name: 'check';
  accepted: string[];
  /** Prints only this namespace's part. */
  namespace?: string;
}

export interface PreviewCommand {
  name: 'preview';
  input: Input | { type: 'simulator'; scenario?: string };
  now?: number;
  host: string;
  port: number;
}

export interface WaitCommand {
  name: 'wait';
  input: ClusterInput;
  until: Milestone;
  /** The version to wait for. */
  target?: string;
  /** In milliseconds. */
  timeout: number;
  baseline?: string;
  json?: true;
  /** Reports what needs a person, and waits on. */
  keepGoing?: true;
}

export interface SnapshotCommand {
  name: 'snapshot';
  input: ClusterInput;
  output?: string;
}

export interface ChartCommand {
  name: 'chart';
  folder: string;
}

/** `print` is the help or the version. */
export type Command =
  | ReportCommand
  | CheckCommand
  | PreviewCommand
  | WaitCommand
  | SnapshotCommand
  | ChartCommand
  | { name: 'print'; text: string };

type ClusterOptions = Omit<ClusterInput, 'type'> & { cluster?: true };
type InputOptions = ClusterOptions & { now?: number };
type ReportOptions = InputOptions & { json?: true; markdown?: true; to?: string; window?: number };
type CheckOptions = ReportOptions & { accept?: string[]; namespace?: string };
type WaitOptions = ClusterOptions & Omit<WaitCommand, 'name' | 'input' | 'target'> & { to?: string };
type PreviewOptions = InputOptions & { scenario?: string; host: string; port: number };

const misuse = (cause: string): UserError => new UserError(`${cause}; see update-status --help`);

const clusterInput = ({ kubeconfig, context }: ClusterOptions): ClusterInput => ({
  type: 'cluster',
  kubeconfig,
  context,
});

function inputOf(paths: string[], options: ClusterOptions): Input | undefined {
  const live = options.cluster ?? options.kubeconfig ?? options.context;
  if (live && paths.length > 0) throw misuse('Give a path or a cluster, not both');
  if (live) return clusterInput(options);
  return paths.length > 0 ? { type: 'dump', paths } : undefined;
}

function reportOf(paths: string[], options: ReportOptions): Omit<ReportCommand, 'name'> {
  const input = inputOf(paths, options);
  if (!input) throw misuse('Give the path of a dump, - for standard input, or --cluster');
  if (options.json && options.markdown) throw misuse('Give --json or --markdown, not both');
  const format = (['json', 'markdown'] as const).find((flag) => options[flag]) ?? 'text';
  const windowMinutes = options.window && options.window / MINUTE;
  return { input, now: options.now, format, target: options.to, windowMinutes };
}

function checkOf(paths: string[], { accept = [], namespace, ...options }: CheckOptions): CheckCommand {
  if (namespace && options.json) throw misuse('Give --json or --namespace, not both');
  return { name: 'check', ...reportOf(paths, options), accepted: accept, namespace };
}

function previewOf(paths: string[], options: PreviewOptions): PreviewCommand {
  const { scenario, now, host, port } = options;
  const input = inputOf(paths, options);
  if (input && scenario) throw misuse('--scenario is for the simulator, not for a dump or a cluster');
  if (now !== undefined && input?.type !== 'dump') throw misuse('preview takes --now only with a dump');
  return { name: 'preview', input: input ?? { type: 'simulator', scenario }, now, host, port };
}

function addCommands(program: Program, from: string | undefined, choose: (command: Command) => void): void {
  const located = (path: string): string =>
    from && path !== '-' ? resolve(from, nonEmpty(path)) : nonEmpty(path);
  const onCluster = (name: string): Program =>
    program
      .command(name)
      .option('--cluster', 'read the cluster of the current kubeconfig')
      .option('--kubeconfig <file>', 'use this kubeconfig; implies --cluster', located)
      .option('--context <name>', 'use this context; implies --cluster', nonEmpty);
  const onInput = (name: string): Program =>
    onCluster(name)
      .argument('[path...]', INPUT_HELP, (path, paths: string[] | undefined) => [
        ...(paths ?? []),
        located(path),
      ])
      .option('--now <time>', "judge as of this time (default: the dump's, or the cluster's)", parseTime);
  const reporting = (name: string): Program =>
    onInput(name)
      .option('--to <target>', 'check the update to 4.21.3, to 4.22 or to a release image', parseTarget)
      .option('--window <duration>', 'check that the update fits in this time, such as 4h', parseDuration)
      .option('--json', 'print JSON, for other programs')
      .option('--markdown', 'print Markdown, for a ticket or a chat');

  reporting('report')
    .description('print a report on a dump or a live cluster')
    .option('--baseline <file>', 'compare with this earlier snapshot', located)
    .addHelpText('after', '\nExits 0 when it printed a report, whatever the verdict.')
    .action((paths: string[], options: ReportOptions & { baseline?: string }) =>
      choose({ name: 'report', ...reportOf(paths, options), baseline: options.baseline }),
    );

  reporting('check')
    .description('print the pre-flight check for the next update')
    .option('--accept <id,...>', 'waive these findings or risks, and still show them', parseIds)
    .option('--namespace <name>', "print only this namespace's findings, to send to its team", parseNamespace)
    .addHelpText('after', CHECK_EXITS)
    .action((paths: string[], options: CheckOptions) => choose(checkOf(paths, options)));

  onInput('preview')
    .description('serve the tab on a dump, a live cluster or a simulated update')
    .option('--scenario <id>', 'start the simulator on this scenario', nonEmpty)
    .option('--port <number>', 'listen on this port; 0 takes a free one', parsePort, 9000)
    .option('--host <address>', 'listen on this address', nonEmpty, '127.0.0.1')
    .action((paths: string[], options: PreviewOptions) => choose(previewOf(paths, options)));

  onCluster('wait')
    .description('follow a live update, with one line for each change')
    .option('--to <version>', 'wait for this version to be requested and reached', parseVersion)
    .addOption(
      new Option('--until <goal>', 'what to wait for').choices(['control-plane', 'done']).default('done'),
    )
    .addOption(
      new Option('--timeout <duration>', 'give up after this long, such as 90m or 1h30m')
        .argParser(parseDuration)
        .default(parseDuration('4h'), '4h'),
    )
    .option('--baseline <file>', 'at the end, judge only what is new since this snapshot', located)
    .option('--keep-going', 'report a stuck, paused or unwell cluster, and wait on')
    .option('--json', 'print one JSON object for each change')
    .addHelpText('after', WAIT_EXITS)
    .action(({ until, timeout, to: target, baseline, json, keepGoing, ...options }: WaitOptions) =>
      choose({
        name: 'wait',
        input: clusterInput(options),
        until,
        timeout,
        target,
        baseline,
        json,
        keepGoing,
      }),
    );

  onCluster('snapshot')
    .description('save all that report and check need of a live cluster, with no secrets')
    .option('--output <file>', 'write this file (default: standard output)', located)
    .action(({ output, ...options }: ClusterOptions & { output?: string }) =>
      choose({ name: 'snapshot', input: clusterInput(options), output }),
    );

  program
    .command('chart')
    .description("write the Helm chart that installs the tab, with the plugin's files in it")
    .argument('<dir>', 'a new or empty folder', located)
    .action((folder: string) => choose({ name: 'chart', folder }));
}

/** Commander silently takes the last of two values, so a pipeline could act on the wrong cluster or version. */
function refuseRepeats(command: Program): void {
  for (const option of command.options.filter(({ required, long }) => required && long !== '--accept')) {
    const values = new Set<string>();
    command.on(`option:${option.name()}`, (value: string) => {
      if (values.add(value).size > 1) throw misuse(`Give --${option.name()} only once`);
    });
  }
}

/** `from` is the folder that relative paths start at, where that is not the current one. */
export function parseCommand(args: string[], from?: string): Command {
  let text = '';
  let chosen: Command | undefined;
  const program = new Program('update-status')
    .description('How far an OpenShift update is, whether it is stuck, on what, and what to do.')
    .version(version, '-v, --version')
    .addHelpText('after', EXAMPLES)
    .configureOutput({ writeOut: (part) => (text += part), writeErr: () => undefined })
    .exitOverride();
  addCommands(program, from, (command) => (chosen = command));
  program.commands.forEach(refuseRepeats);

  // Options may stand before the command's name, where commander would not know them.
  const names = program.commands.map((command) => command.name());
  const at = args[0]?.startsWith('-') ? args.findIndex((arg) => names.includes(arg)) : -1;
  try {
    program.parse([...args.filter((_, i) => i === at), ...args.filter((_, i) => i !== at)], { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return { name: 'print', text };
    if (error.code === 'commander.help') throw misuse(`Name a command: ${names.join(', ')}`);
    throw misuse(
      error.message.replace(
        /^error: (.)(.*?)\.?$/s,
        (_, first: string, rest: string) => first.toUpperCase() + rest,
      ),
    );
  }
  return chosen ?? { name: 'print', text };
}
