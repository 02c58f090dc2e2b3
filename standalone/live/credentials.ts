import { readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import path from 'node:path';
import { type ConnectionOptions, createSecureContext } from 'node:tls';
import { runCredentialPlugin } from './credential-plugin';
import type { Kubeconfig } from './kubeconfig';
import type { UserEntry } from './kubeconfig-schema';
import { proxyAgent } from './proxy-agent';
import type { Timing } from './timing';
import { trustedAuthorities } from './trusted-authorities';

export type TlsRequestOptions = RequestOptions & Pick<ConnectionOptions, 'secureContext'>;

export interface Credentials {
  /** For requests to the API server, and to no other. */
  options: TlsRequestOptions;
  token?: string;
  /** The kubeconfig's certificate authority. */
  ca?: string;
  proxyUrl: string;
}

/** Reads a value that the kubeconfig gives either inline in base64, or as the path of a file. */
function contentOf(folder: string, file: string, data = ''): string | undefined {
  if (data) return Buffer.from(data, 'base64').toString();
  return file ? readFileSync(path.resolve(folder, file), 'utf8') : undefined;
}

function impersonation(user: UserEntry): Record<string, string[]> {
  const extras = Object.entries(user['as-user-extra']).map(([key, values]): [string, string[]] => [
    `Impersonate-Extra-${encodeURIComponent(key)}`,
    values,
  ]);
  return {
    ...(user.as && { 'Impersonate-User': [user.as] }),
    ...(user['as-uid'] && { 'Impersonate-Uid': [user['as-uid']] }),
    ...(user['as-groups'].length > 0 && { 'Impersonate-Group': user['as-groups'] }),
    ...Object.fromEntries(extras),
  };
}

export async function credentialsOf(config: Kubeconfig, timing: Timing): Promise<Credentials> {
  const { cluster, user } = config;
  const ca = contentOf(
    cluster.folder,
    cluster['certificate-authority'],
    cluster['certificate-authority-data'],
  );
  const saved =
    contentOf(user.folder, user.tokenFile)?.trim() ||
    user.token ||
    user['auth-provider']?.config?.['id-token'];
  const issued =
    user.exec && !saved ? await runCredentialPlugin(user.exec, config, ca, timing.probe) : undefined;
  const token = saved || issued?.token;
  const secureContext = createSecureContext({
    ca: ca ?? trustedAuthorities(),
    cert:
      issued?.clientCertificateData ||
      contentOf(user.folder, user['client-certificate'], user['client-certificate-data']),
    key: issued?.clientKeyData || contentOf(user.folder, user['client-key'], user['client-key-data']),
  });
  const options = {
    secureContext,
    rejectUnauthorized: !cluster['insecure-skip-tls-verify'],
    ...(cluster['tls-server-name'] && { servername: cluster['tls-server-name'] }),
    ...(user.username && { auth: `${user.username}:${user.password}` }),
    agent: proxyAgent(cluster.server, cluster['proxy-url'], timing),
    headers: { ...(token && { Authorization: `Bearer ${token}` }), ...impersonation(user) },
  };
  return { options, token, ca, proxyUrl: cluster['proxy-url'] };
}
