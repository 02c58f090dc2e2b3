import { onTestFinished } from 'vitest';
import { eventually, start } from './programs';

/** Runs `COMMAND preview` on a free port until the test ends, and returns its origin. */
export function startPreview(command: string, args: string[], options = {}) {
  const preview = start(command, [...args, '--port', '0'], options);
  onTestFinished(async () => void (await preview.stop()));
  return eventually(() => new URL(/http:\S+/.exec(preview.output.stdout)![0]).origin, preview);
}
