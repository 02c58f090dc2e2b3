import type { ClusterVersion } from '../../src/cluster/objects';
import { UserError } from '../user-error';
import type { ReadPart } from './part';
import { ADVICE, LEFT_OUT, NOT_DATA } from './text/wrong-output';

const refusal = ({ label, contents }: ReadPart): UserError => new UserError(`${label} ${contents.fault}`);

/**
 * A file that the user named must be readable. One that is not data is allowed, since a shell's `*` names
 * notes too.
 */
export function checkNamedFiles(parts: ReadPart[]): void {
  const broken = parts.find(({ named, contents }) => named && contents.fault && contents.fault !== NOT_DATA);
  if (broken) throw refusal(broken);
}

export function checkOneCluster(parts: ReadPart[]): void {
  const clusters = parts.flatMap(({ label, contents }) =>
    contents.copies
      .filter(({ kind }) => kind === 'ClusterVersion')
      .map(({ object }) => ({ label, id: (object as ClusterVersion).spec?.clusterID }))
      .filter(({ id }) => id),
  );
  const [first] = clusters;
  const other = clusters.find(({ id }) => id !== first?.id);
  if (!first || !other) return;
  const where =
    first.label === other.label ? `${first.label} holds` : `${first.label} and ${other.label} are from`;
  throw new UserError(
    `${where} two different clusters (${first.id} and ${other.id}); name one cluster's dump`,
  );
}

/** The likeliest reason why a dump has no ClusterVersion. */
export function noClusterVersion(labels: string[], parts: ReadPart[], archiveAdvice?: string): UserError {
  const faulty = parts.filter(({ contents }) => contents.fault);
  const hasData = parts.some(({ contents }) => contents.isData);
  const damaged = faulty.find(({ contents }) => contents.damagedKinds.has('ClusterVersion'));
  if (damaged) return refusal(damaged);
  const misnamed = parts.some(({ contents }) =>
    contents.copies.some(({ kind }) => kind === 'ClusterVersion'),
  );
  const missing = `No ClusterVersion${misnamed ? ' named "version"' : ''} in ${labels.join(', ')}`;
  if (archiveAdvice) return new UserError(`${missing}; to read the archive in it, ${archiveAdvice}`);
  const leftOut = faulty.find(({ contents }) => contents.fault === LEFT_OUT);
  if (leftOut) return new UserError(`${missing}; ${refusal(leftOut).message}`);
  const mistaken = faulty.find(({ named, contents }) => named || contents.fault !== NOT_DATA);
  if (mistaken && !hasData) return refusal(mistaken);
  return new UserError(`${missing}; ${ADVICE}`);
}
