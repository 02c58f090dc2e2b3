import type { ClusterReader } from '../cluster-reader';
import { UserError } from '../user-error';
import type { Input } from './arguments';
import type { Messages } from './messages';

export async function openInput(input: Input, messages: Messages): Promise<ClusterReader> {
  if (input.type === 'cluster') {
    const { connect } = await import('../live/connect');
    return connect({ kubeconfig: input.kubeconfig, context: input.context });
  }
  if (input.paths.includes('-') && process.stdin.isTTY)
    throw new UserError('Standard input is a terminal; pipe a dump into it, or give a path');
  const { openDump } = await import('../dumps/open-dump');
  return openDump(input.paths, {
    onWarning: (line) => messages.warning(line),
    onProgress: (progress) => messages.progress(progress),
  });
}
