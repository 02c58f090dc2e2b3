import type { KubeConfig } from '@kubernetes/client-node';
import type { RequestOptions } from 'node:https';
import { createSecureContext } from 'node:tls';
import { UserError } from '../user-error';
import { firstLine } from './first-line';
import { type KubeconfigChoice, loadKubeconfig } from './kubeconfig';
import type { Timing } from './timing';

/** A server and the credentials for it. */
export interface Login {
  server: string;
  requestOptions(): Promise<RequestOptions>;
  /** Reads the kubeconfig again at the next request, so that a new `oc login` needs no restart. */
  expire(): void;
}

const serverOf = (config: KubeConfig): string => config.clusters[0]?.server ?? '';

function causeOf(error: unknown): string {
  // The parser's message quotes the output, which may be a token.
  if (error instanceof SyntaxError) return 'its credential plugin printed no ExecCredential';
  return firstLine(error) || 'its credential plugin failed';
}

async function optionsOf(config: KubeConfig, { watch, silence }: Timing): Promise<RequestOptions> {
  // Frees the connection to a proxy that never answers. No request is silent for longer.
  const options: RequestOptions = { timeout: watch + silence };
  try {
    await config.applyToHTTPSOptions(options);
    // A damaged certificate or key would otherwise look like a server that cannot be reached.
    createSecureContext({ cert: options.cert, key: options.key });
  } catch (error) {
    throw new UserError(`Cannot use the kubeconfig's credentials: ${causeOf(error)}`);
  }
  return options;
}

/** A credential plugin whose login has expired waits for its user, behind a prompt that the library hides. */
function inTime(options: Promise<RequestOptions>, limit: number): Promise<RequestOptions> {
  const message = "The kubeconfig's credential plugin may be waiting for a login. Run oc whoami to see it.";
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new UserError(message)), limit);
    options.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}

export async function logIn(choice: KubeconfigChoice, timing: Timing): Promise<Login> {
  const config = loadKubeconfig(choice);
  const server = serverOf(config);
  // Shared by all requests, since a credential plugin is a process to run.
  let options: Promise<RequestOptions> | undefined = optionsOf(config, timing);
  await inTime(options, timing.probe);

  async function reload(): Promise<RequestOptions> {
    const latest = loadKubeconfig({ ...choice, context: config.currentContext });
    // Another cluster's credentials must never be sent to this one.
    return optionsOf(serverOf(latest) === server ? latest : config, timing);
  }

  const expire = (): void => {
    options = undefined;
  };
  return {
    server,
    expire,
    requestOptions() {
      options ??= reload().catch((error: unknown) => {
        expire();
        throw error;
      });
      return inTime(options, timing.probe);
    },
  };
}
