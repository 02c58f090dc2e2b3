import { writeFile } from 'node:fs/promises';
import { clusterIdentity } from '../../src/assessment/cluster-identity';
import { diagnose } from '../../src/assessment/diagnose';
import { missingSources } from '../../src/assessment/missing-sources';
import { savedSnapshot } from '../../src/report/saved-snapshot';
import { english } from '../english';
import { gather } from '../gather';
import { UserError } from '../user-error';
import type { SnapshotCommand } from './arguments';
import { Messages } from './messages';
import { openInput, originOf } from './open-input';
import { safeJson } from './safe-json';
import { unreadSources } from './unread-sources';

export async function snapshot(
  { input, output }: SnapshotCommand,
  messages: Messages,
  print: (text: string) => void,
): Promise<void> {
  const reader = await openInput(input, messages);
  const now = await reader.now();
  const read = await gather(reader, now, { compares: 'always' });
  for (const line of unreadSources(read)) messages.warning(line);
  // What is left out shows only when the snapshot is opened, and by then the moment has passed.
  for (const { text } of missingSources(diagnose(read, now, english))) messages.warning(text);
  const about = { cluster: clusterIdentity(read), origin: originOf(input, reader) };
  const text = safeJson(savedSnapshot(read, now, about), 0);
  if (output === undefined || output === '-') print(text);
  else
    await writeFile(output, `${text}\n`, { mode: 0o600 }).catch((error: unknown) => {
      throw new UserError(`Cannot write ${output} (${(error as NodeJS.ErrnoException).code})`);
    });
}
