import type { KubeConfig } from '@kubernetes/client-node';
import type { RequestOptions } from 'node:https';
import { UserError } from '../user-error';
import { firstLine } from './first-line';
import { type KubeconfigChoice, loadKubeconfig } from './kubeconfig';

/** A server and the credentials for it. */
export interface Login {
  server: string;
  requestOptions(): Promise<RequestOptions>;
  /** Reads the kubeconfig again at the next request, so that a new `oc login` needs no restart. */
  expire(): void;
}

const serverOf = (config: KubeConfig): string => config.clusters[0]?.server ?? '';

async function optionsOf(config: KubeConfig): Promise<RequestOptions> {
  const options: RequestOptions = {};
  try {
    await config.applyToHTTPSOptions(options);
  } catch (error) {
    throw new UserError(`Cannot use the kubeconfig's credentials: ${firstLine(error)}`);
  }
  return options;
}

export async function logIn(choice: KubeconfigChoice): Promise<Login> {
  const config = loadKubeconfig(choice);
  const server = serverOf(config);
  // Shared by all requests, since a credential plugin is a process to run.
  let options: Promise<RequestOptions> | undefined = Promise.resolve(await optionsOf(config));

  async function reload(): Promise<RequestOptions> {
    const latest = loadKubeconfig({ ...choice, context: config.currentContext });
    // Another cluster's credentials must never be sent to this one.
    return optionsOf(serverOf(latest) === server ? latest : config);
  }

  const expire = (): void => {
    options = undefined;
  };
  return {
    server,
    expire,
    requestOptions: () =>
      (options ??= reload().catch((error: unknown) => {
        expire();
        throw error;
      })),
  };
}
