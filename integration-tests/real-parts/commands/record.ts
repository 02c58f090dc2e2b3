// Loaded before the tests of the rules, to note each command that they build and the line that built it.
import { appendFileSync } from 'node:fs';
import { vi } from 'vitest';

vi.mock('../../../src/advice/commands', async (original) => {
  const seen = new Set<string>();
  const recording =
    (build: (...args: unknown[]) => string | { line: string }) =>
    (...args: unknown[]) => {
      const built = build(...args);
      const command = typeof built === 'string' ? built : built.line;
      const site = /(src\/[\w/.-]+:\d+):\d+\)?$/.exec(new Error().stack!.split('\n')[2])?.[1];
      const line = `${JSON.stringify({ site, command })}\n`;
      if (!seen.has(line)) appendFileSync(process.env.COMMANDS_FILE!, line);
      seen.add(line);
      return built;
    };
  return Object.fromEntries(
    Object.entries(await original()).map(([name, build]) => [name, recording(build)]),
  );
});
