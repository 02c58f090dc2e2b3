import { ADMIN_ACKS, ADMIN_GATES } from './queries';
import { read, type Snapshot } from './snapshot';

export interface Gate {
  key: string;
  text: string;
}

export const minorOf = (version: string | undefined): string | undefined =>
  /^\d+\.\d+/.exec(version ?? '')?.[0];

/** The gates of the cluster's current minor version that nobody has acknowledged. */
export function openGates(snapshot: Snapshot, currentVersion: string | undefined): Gate[] {
  const acks = read(snapshot, ADMIN_ACKS);
  if (acks.state === 'loading') return [];
  const gates = Object.entries(read(snapshot, ADMIN_GATES).items[0]?.data ?? {}).sort();
  return gates
    .filter(
      ([key]) =>
        key.startsWith(`ack-${minorOf(currentVersion) ?? ''}-`) && acks.items[0]?.data?.[key] !== 'true',
    )
    .map(([key, text]) => ({ key, text }));
}
