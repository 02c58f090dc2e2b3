import { startPreview } from '../preview/server';
import type { PreviewCommand } from './arguments';
import type { Messages } from './messages';
import { openInput, originOf } from './open-input';

type PreviewSource = Parameters<typeof startPreview>[0]['source'];

async function sourceOf({ input, now }: PreviewCommand, messages: Messages): Promise<PreviewSource> {
  if (input.type === 'simulator') return input;
  const reader = await openInput(input, messages, input.type === 'cluster' ? undefined : now);
  if (input.type === 'cluster') return { type: 'cluster', reader };
  const { capturedAt = await reader.now(), target } = reader;
  return { type: 'dump', origin: originOf(input, reader), capturedAt, target, reader };
}

/** Starts the server, which then keeps the process alive, and says where it is. */
export async function preview(command: PreviewCommand, messages: Messages): Promise<string> {
  const source = await sourceOf(command, messages);
  const { url } = await startPreview({ host: command.host, port: command.port, source });
  return `Update Status is at ${url} (Ctrl+C stops it)`;
}
