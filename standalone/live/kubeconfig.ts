import { CORE_SCHEMA, load } from 'js-yaml';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import * as v from 'valibot';
import { decodeText } from '../dumps/text/decode-text';
import { UserError } from '../user-error';
import { firstLine } from './first-line';
import {
  Cluster,
  type ClusterEntry,
  Context,
  KubeconfigFile,
  User,
  type UserEntry,
} from './kubeconfig-schema';

export interface KubeconfigChoice {
  kubeconfig?: string;
  context?: string;
}

/** One context. Paths in its cluster and its user start at the folder of the file that defines each. */
export interface Kubeconfig {
  context: string;
  cluster: ClusterEntry & { folder: string };
  user: UserEntry & { folder: string };
}

type LoadedFile = v.InferOutput<typeof KubeconfigFile> & { file: string };

function existingFiles({ kubeconfig }: KubeconfigChoice): string[] {
  const listed = kubeconfig
    ? [kubeconfig]
    : (process.env.KUBECONFIG ?? '').split(path.delimiter).filter(Boolean);
  const candidates = listed.length > 0 ? listed : [path.join(homedir(), '.kube', 'config')];
  const files = candidates.filter((file) => existsSync(file));
  if (files.length > 0) return files;
  throw new UserError(`No kubeconfig at ${candidates.join(' or ')}. Run oc login, or pass --kubeconfig.`);
}

function parsed<S extends v.GenericSchema>(schema: S, file: string, read: () => unknown): v.InferOutput<S> {
  try {
    return v.parse(schema, read());
  } catch (error) {
    // The schema's own message quotes the value, which may be a token.
    const cause = v.isValiError(error)
      ? `${v.getDotPath(error.issues[0]) ?? 'its content'} is not valid`
      : firstLine(error);
    throw new UserError(`Cannot read the kubeconfig ${file}: ${cause}`);
  }
}

const loadFile = (file: string): LoadedFile => ({
  ...parsed(KubeconfigFile, file, () =>
    load(decodeText(readFileSync(file)), { schema: CORE_SCHEMA, json: true }),
  ),
  file,
});

/** As with oc, the first file to define a name wins. */
function entryOf<S extends v.GenericSchema<unknown, object>>(
  files: LoadedFile[],
  type: 'context' | 'cluster' | 'user',
  name: string,
  schema: S,
): (v.InferOutput<S> & { folder: string }) | undefined {
  for (const { file, [`${type}s` as const]: entries } of files) {
    const entry = entries.find((each) => each.name === name);
    if (entry) return { ...parsed(schema, file, () => entry[type] ?? {}), folder: path.dirname(file) };
  }
  return undefined;
}

export function loadKubeconfig(choice: KubeconfigChoice): Kubeconfig {
  const files = existingFiles(choice).map(loadFile);
  const name = choice.context ?? files.map((file) => file['current-context']).find(Boolean);
  if (!name) throw new UserError('The kubeconfig has no current context. Run oc login, or pass --context.');

  const context = entryOf(files, 'context', name, Context);
  if (!context) {
    throw new UserError(
      `The kubeconfig has no context ${JSON.stringify(name)}. List them with oc config get-contexts.`,
    );
  }
  const cluster = entryOf(files, 'cluster', context.cluster, Cluster);
  if (!cluster || !/^https?:\/\//.test(cluster.server) || !URL.canParse(cluster.server)) {
    throw new UserError(`The kubeconfig gives no server address for the context ${JSON.stringify(name)}.`);
  }
  // Like oc, reach a plain HTTP server, such as oc proxy, without credentials.
  const user = cluster.server.startsWith('https:') ? entryOf(files, 'user', context.user, User) : undefined;
  return {
    context: name,
    cluster: { ...cluster, server: cluster.server.replace(/\/$/, '') },
    user: user ?? { ...v.parse(User, {}), folder: '' },
  };
}
