// What a disconnected cluster must hold before it can take a release.
import { conditionIf } from '../../../cluster/conditions';
import { SIGNATURES } from '../../../cluster/queries';
import { VERSION_RESOURCE } from '../../../cluster/resource';
import type { Update } from '../../../update/update';
import { missingIn, readOnce } from '../../reader';
import { ownFault } from '../detector';

/** The Cluster Version Operator keeps here the signatures that it has fetched itself. */
const FETCHED_SIGNATURES = 'signatures-managed';

/** It was not seen to reach Red Hat's own update service, which answers even for a version that it does not know. */
export function mayBeDisconnected({ version, topology }: Update): boolean {
  const { upstream } = version.spec ?? {};
  const failure = conditionIf(version, 'RetrievedUpdates', 'False');
  const hasOwnService = Boolean(upstream) && !upstream?.startsWith('https://api.openshift.com/');
  return (
    topology !== 'hosted' &&
    (hasOwnService || (failure !== undefined && failure.reason !== 'VersionNotFound'))
  );
}

const readMirrors = readOnce(({ ask, update }) => {
  const isWanted = mayBeDisconnected(update);
  const sets = ask({ kind: 'ImageDigestMirrorSet', listOnly: true }, isWanted);
  const policies = ask({ kind: 'ImageContentSourcePolicy', listOnly: true }, isWanted);
  const rules = [
    ...sets.items.flatMap(({ spec }) => spec?.imageDigestMirrors ?? []),
    ...policies.items.flatMap(({ spec }) => spec?.repositoryDigestMirrors ?? []),
  ].filter(({ mirrors }) => mirrors?.length);
  // A cluster mostly uses only one of the two kinds, so a dump need not have the other.
  const missing = missingIn(sets, policies).filter(({ state }) => state !== 'absent' || rules.length === 0);
  return { rules, missing };
});

const hostOf = (repository: string): string => repository.split('/', 1).join();

/** A source is a repository, anything above one, or `*.DOMAIN`. */
const covers = (source: string, repository: string): boolean =>
  source.startsWith('*.')
    ? hostOf(repository).endsWith(source.slice(1))
    : `${repository}/`.startsWith(`${source}/`);

/** The keys of an image's signatures begin with this. */
const signatureKey = (image = ''): string | undefined => /@(sha256:.+)/.exec(image)?.[1]?.replace(':', '-');

export const MIRROR_DETECTORS = {
  'next-mirror-missing': ownFault<{ repository: string; sources: string[] }>('start', (context) => {
    const { rules, missing } = readMirrors(context);
    context.require(missing);
    const repository = context.targetImage?.replace(/@.*|:[^/]*$/, '');
    if (!repository || rules.length === 0 || missing.length > 0) return [];
    const isReached = rules.some(
      ({ source = '', mirrors = [] }) =>
        covers(source, repository) || mirrors.map(hostOf).includes(hostOf(repository)),
    );
    return isReached
      ? []
      : [{ object: VERSION_RESOURCE, repository, sources: rules.flatMap(({ source }) => source ?? []) }];
  }),

  'next-signature-missing': ownFault<{ isProven: boolean }>('start', (context) => {
    const { update, targetImage, ask } = context;
    const { spec, status } = update.version;
    const { rules, missing } = readMirrors(context);
    const isMirrored = rules.length > 0 || missing.length > 0;
    const { items, state } = ask(
      SIGNATURES,
      mayBeDisconnected(update) && isMirrored && !spec?.signatureStores?.length,
    );
    const wasSupplied = items.some(({ metadata }) => metadata.name !== FETCHED_SIGNATURES);
    const isDisconnected = rules.length > 0 || wasSupplied;
    if (state === 'not-asked' || state === 'loading') return [];
    if (!isDisconnected) {
      context.require(missing);
      return [];
    }

    const keys = items.flatMap(({ binaryData }) => Object.keys(binaryData ?? {}));
    const wanted = signatureKey(targetImage);
    if (wanted && keys.some((key) => key.startsWith(wanted))) return [];
    // Without the target's digest, any signature that is of no earlier release may be its own.
    const past = (status?.history ?? []).flatMap(({ image }) => signatureKey(image) ?? []);
    const mayHaveIt = !wanted && keys.some((key) => !past.some((one) => key.startsWith(one)));
    return [{ object: VERSION_RESOURCE, isProven: state === 'ready' && !mayHaveIt }];
  }),
};
