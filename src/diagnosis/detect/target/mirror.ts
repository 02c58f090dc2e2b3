// What a disconnected cluster must hold before it can take a release.
import { MACHINE_CONFIG_OPERATOR, SIGNATURES } from '../../../cluster/queries';
import { VERSION_RESOURCE } from '../../../cluster/resource';
import { unique } from '../../../shared/ordering';
import type { Update } from '../../../update/update';
import { missingIn, readOnce } from '../../reader';
import { ownFault } from '../detector';
import { retrievalFailure } from './target';

/** The Cluster Version Operator keeps here the signatures that it has fetched itself. */
const FETCHED_SIGNATURES = 'signatures-managed';

/** It was not seen to reach Red Hat's own update service, which answers even for a version that it does not know. */
export function mayBeDisconnected(update: Update): boolean {
  const { upstream } = update.version.spec ?? {};
  const failure = retrievalFailure(update);
  const hasOwnService = Boolean(upstream) && !upstream?.startsWith('https://api.openshift.com/');
  return (
    update.topology !== 'hosted' &&
    (hasOwnService || (failure !== undefined && failure.reason !== 'VersionNotFound'))
  );
}

const PUBLIC_REGISTRY = /^(quay\.io|registry\.redhat\.io)$/;

const hostOf = (repository: string): string => repository.split('/', 1).join();

/** A source is a repository, anything above one, or `*.DOMAIN`. */
const covers = (source: string, repository: string): boolean =>
  source.startsWith('*.')
    ? hostOf(repository).endsWith(source.slice(1))
    : `${repository}/`.startsWith(`${source}/`);

const repositoryOf = (image: string | undefined): string | undefined => image?.replace(/@.*|:[^/]*$/, '');

const readMirrors = readOnce(({ ask, update }) => {
  const isWanted = mayBeDisconnected(update);
  const sets = ask({ kind: 'ImageDigestMirrorSet', listOnly: true }, isWanted);
  const policies = ask({ kind: 'ImageContentSourcePolicy', listOnly: true }, isWanted);
  const all = [
    ...sets.items.flatMap(({ spec }) => spec?.imageDigestMirrors ?? []),
    ...policies.items.flatMap(({ spec }) => spec?.repositoryDigestMirrors ?? []),
  ].filter(({ mirrors }) => mirrors?.length);
  // A release's components share one repository, which is not that of the release image.
  const [operator] = ask(MACHINE_CONFIG_OPERATOR).items;
  const components = repositoryOf(operator?.spec?.template?.spec?.containers?.[0]?.image);
  const release = repositoryOf(update.version.status?.desired?.image);
  const isMirrored = (repository = ''): boolean =>
    all.some(({ source = '', mirrors = [] }) => [source, ...mirrors].some((one) => covers(one, repository)));
  // With no channel the cluster asks no service, so only a mirror of the platform itself shows that it is cut off.
  const isUnasked = retrievalFailure(update)?.reason === 'NoChannel';
  const rules = isUnasked && !isMirrored(release) && !isMirrored(components) ? [] : all;
  // A cluster mostly uses only one of the two kinds, so a dump need not have the other.
  const missing = missingIn(sets, policies).filter(({ state }) => state !== 'absent' || all.length === 0);
  return { rules, missing, release, components, isMirrored };
});

/** The keys of an image's signatures begin with this. */
const signatureKey = (image = ''): string | undefined => /@(sha256:.+)/.exec(image)?.[1]?.replace(':', '-');

export const MIRROR_DETECTORS = {
  'next-mirror-missing': ownFault<{ repository: string; sources: string[] }>('start', (context) => {
    const { rules, missing, release, components, isMirrored } = readMirrors(context);
    context.require(missing);
    if (rules.length === 0 || missing.length > 0) return [];
    const ownHosts = rules
      .flatMap(({ mirrors = [] }) => mirrors.map(hostOf))
      .filter((host) => !PUBLIC_REGISTRY.test(host));
    const sources = rules.flatMap(({ source }) => source ?? []);
    return unique([repositoryOf(context.targetImage) ?? release, components]).flatMap((repository) =>
      repository && !isMirrored(repository) && !ownHosts.includes(hostOf(repository))
        ? { object: VERSION_RESOURCE, repository, sources }
        : [],
    );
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
