import type { ClusterReader } from '../cluster-reader';
import { openDump } from '../dumps/open-dump';
import { UserError } from '../user-error';
import type { Input } from './arguments';
import type { Messages } from './messages';

export async function openInput(input: Input, messages: Messages): Promise<ClusterReader> {
  if (input.type === 'cluster') {
    // Loaded only here: the Kubernetes client takes longer to load than a dump takes to read.
    const { connect } = await import('../live/connect');
    return connect({ kubeconfig: input.kubeconfig, context: input.context });
  }
  if (input.paths.includes('-') && process.stdin.isTTY)
    throw new UserError('Standard input is a terminal; pipe a dump into it, or give a path');
  return openDump(input.paths, {
    onWarning: (line) => messages.warning(line),
    onProgress: (progress) => messages.progress(progress),
  });
}
