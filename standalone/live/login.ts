import { LoginError } from '../user-error';
import { type Credentials, credentialsOf } from './credentials';
import { firstLine } from './first-line';
import { type KubeconfigChoice, loadKubeconfig } from './kubeconfig';
import type { Timing } from './timing';

/** A server and the credentials for it. */
export interface Login {
  server: string;
  credentials(): Promise<Credentials>;
  /** Reads the kubeconfig again at the next request, so that a new `oc login` needs no restart. */
  expire(): void;
}

export function logIn(choice: KubeconfigChoice, timing: Timing): Login {
  const first = loadKubeconfig(choice);
  const { server } = first.cluster;
  // Shared by all requests, since a credential plugin is a process to run.
  let credentials: Promise<Credentials> | undefined;
  const expire = (): void => {
    credentials = undefined;
  };

  async function load(): Promise<Credentials> {
    const latest = loadKubeconfig({ ...choice, context: first.context });
    // Another cluster's credentials must never be sent to this one.
    return credentialsOf(latest.cluster.server === server ? latest : first, timing);
  }

  return {
    server,
    expire,
    credentials: () =>
      (credentials ??= load().catch((error: unknown) => {
        expire();
        throw new LoginError(`Cannot use the kubeconfig's credentials: ${firstLine(error)}`);
      })),
  };
}
