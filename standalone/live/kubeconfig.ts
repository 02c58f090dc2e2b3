import { KubeConfig } from '@kubernetes/client-node';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { UserError } from '../user-error';
import { firstLine } from './first-line';
import { proxyFor } from './proxy-for';

export interface KubeconfigChoice {
  kubeconfig?: string;
  context?: string;
}

function existingFiles({ kubeconfig }: KubeconfigChoice): string[] {
  const listed = kubeconfig
    ? [kubeconfig]
    : (process.env.KUBECONFIG ?? '').split(path.delimiter).filter(Boolean);
  const candidates = listed.length > 0 ? listed : [path.join(homedir(), '.kube', 'config')];
  const files = candidates.filter((file) => existsSync(file));
  if (files.length > 0) return files;
  throw new UserError(`No kubeconfig at ${candidates.join(' or ')}. Run oc login, or pass --kubeconfig.`);
}

function loadFile(file: string): KubeConfig {
  const config = new KubeConfig();
  try {
    const bytes = readFileSync(file);
    // Windows PowerShell redirects output as UTF-16.
    const text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
    // A broken entry matters only if it is the one in use.
    if (text.trim()) config.loadFromString(text, { onInvalidEntry: 'filter' });
  } catch (error) {
    throw new UserError(`Cannot read the kubeconfig ${file}: ${firstLine(error)}`);
  }
  config.makePathsAbsolute(path.dirname(file));
  for (const user of config.users) {
    // The library leaves out a credential plugin's path, which oc also takes from the file's folder.
    const exec = user.exec as { command?: unknown } | null | undefined;
    if (typeof exec?.command === 'string' && path.basename(exec.command) !== exec.command)
      exec.command = path.resolve(path.dirname(file), exec.command);
  }
  return config;
}

const isWebAddress = (text: string): boolean => /^https?:\/\//.test(text) && URL.canParse(text);

/**
 * The chosen context alone, found as oc finds it: among several files, the first to define a name wins.
 * The library's own loader refuses such duplicates, and falls back to localhost:8080.
 */
export function loadKubeconfig(choice: KubeconfigChoice): KubeConfig {
  const configs = existingFiles(choice).map(loadFile);
  const name = choice.context ?? configs.map((config) => config.currentContext).find(Boolean);
  if (!name) throw new UserError('The kubeconfig has no current context. Run oc login, or pass --context.');

  const context = configs.flatMap((config) => config.contexts).find((entry) => entry.name === name);
  if (!context) {
    throw new UserError(
      `The kubeconfig has no context ${JSON.stringify(name)}. List them with oc config get-contexts.`,
    );
  }
  const cluster = configs
    .flatMap((config) => config.clusters)
    .find((entry) => entry.name === context.cluster);
  if (!cluster || !isWebAddress(cluster.server)) {
    throw new UserError(`The kubeconfig gives no server address for the context ${JSON.stringify(name)}.`);
  }
  const user = configs.flatMap((config) => config.users).find((entry) => entry.name === context.user);

  // Like oc, reach a plain HTTP server, such as oc proxy, without credentials. The library refuses it.
  const isPlain = cluster.server.startsWith('http:') && !cluster.skipTLSVerify;
  const proxyUrl = cluster.proxyUrl ?? proxyFor(cluster.server, process.env);

  const chosen = new KubeConfig();
  chosen.loadFromOptions({
    clusters: [{ ...cluster, proxyUrl, ...(isPlain && { skipTLSVerify: true }) }],
    // Without a user, the library would ignore the cluster's certificate authority too.
    users: [{ ...(!isPlain && user), name: 'user' }],
    contexts: [{ name, cluster: cluster.name, user: 'user' }],
    currentContext: name,
  });
  return chosen;
}
