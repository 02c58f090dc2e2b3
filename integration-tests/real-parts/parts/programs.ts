import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from './paths';

export const newFolder = () => mkdtempSync(path.join(tmpdir(), 'real-parts-'));

/** Starts a program and collects what it prints. `env` adds to this process's. */
export function start(command: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(command, args, {
    cwd: ROOT,
    stdio: ['ignore', 'pipe', 'pipe'],
    ...options,
    env: { ...process.env, ...options.env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout?.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr?.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const kill = () => child.kill('SIGKILL');
  process.setMaxListeners(0).on('exit', kill);
  const ended = once(child, 'close').then(([code]) => {
    process.off('exit', kill);
    return { code: code as number | null, ...output };
  });
  const stop = (signal: NodeJS.Signals = 'SIGKILL') => (child.kill(signal), ended);
  return { child, output, ended, stop };
}

export type Started = ReturnType<typeof start>;

export const run = (...args: Parameters<typeof start>) => start(...args).ended;

/** The standard output of a program that must succeed. */
export async function succeed(...args: Parameters<typeof start>) {
  const { code, stdout, stderr } = await run(...args);
  if (code !== 0) throw new Error(`${args[0]} ${args[1].join(' ')} exited with ${code}:\n${stderr}${stdout}`);
  return stdout;
}

/** Retries until the check passes, but not once the program that it waits for has ended. */
export async function eventually<T>(check: () => T | Promise<T>, program?: Started): Promise<T> {
  const deadline = Date.now() + 180_000;
  for (;;) {
    try {
      return await check();
    } catch (cause) {
      if (Date.now() > deadline) throw cause;
      if (program && program.child.exitCode !== null) {
        throw new Error(`${program.child.spawnfile} ended:\n${program.output.stderr.slice(-3000)}`, {
          cause,
        });
      }
      await sleep(200);
    }
  }
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
