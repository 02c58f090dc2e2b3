import { name } from '../../package.json';
import { UserError } from '../user-error';
import { type Command, parseCommand } from './arguments';
import { Messages } from './messages';
import { openInput } from './open-input';

const FAILED = 2;

const messages = new Messages(process.stderr);

/** npm runs our scripts in the package's folder, and tells where the user was. */
function startFolder(): string | undefined {
  const { INIT_CWD, npm_package_name, npm_lifecycle_event = '' } = process.env;
  const ours = npm_package_name === name && ['start', 'report'].includes(npm_lifecycle_event);
  return ours && INIT_CWD !== process.cwd() ? INIT_CWD : undefined;
}

/** Does not call `process.exit`, which could cut the output off before a slow reader has all of it. */
function print(text: string): void {
  messages.endProgress();
  process.stdout.write(`${text.trimEnd()}\n`);
}

/** Each command is imported when it runs, so that none pays for setting up another's modules. */
async function run(command: Command): Promise<void> {
  switch (command.name) {
    case 'print':
      print(command.text);
      break;
    case 'report':
      print(await (await import('./report')).report(command, messages));
      break;
    case 'check': {
      const { text, exit } = await (await import('./check')).check(command, messages);
      process.exitCode = exit;
      print(text);
      break;
    }
    case 'preview':
      print(await (await import('./preview')).preview(command, messages));
      break;
    case 'chart':
      print(await (await import('./chart')).chart(command));
      break;
    case 'snapshot':
      await (await import('./snapshot')).snapshot(command, messages, print);
      break;
    case 'wait': {
      const { wait } = await import('./wait');
      const baseline = await (await import('./baseline')).openBaseline(command.baseline, messages);
      process.exitCode = await wait(
        await openInput(command.input, messages),
        { ...command, baseline },
        print,
      );
    }
  }
}

function fail(error: unknown): void {
  messages.error(error instanceof UserError ? error.message : `Unexpected failure: ${String(error)}`);
  // Exits at once, since a pipe or a connection that is still open would keep the process waiting.
  process.stderr.write('', () => process.exit(FAILED));
}

async function main(): Promise<void> {
  await run(parseCommand(process.argv.slice(2), startFolder()));
}

// A reader such as `head` may leave early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(new UserError(`Cannot write the output (${error.code})`));
});
process.stderr.on('error', () => undefined);

main().catch(fail);
