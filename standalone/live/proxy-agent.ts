import { HttpProxyAgent, HttpsProxyAgent } from 'hpagent';
import type { Agent } from 'node:http';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { UserError } from '../user-error';
import { proxyFor } from './proxy-for';
import type { Timing } from './timing';

/**
 * An agent for the kubeconfig's proxy, or else the environment's. With neither, `false` opens a connection
 * per request.
 */
export function proxyAgent(server: string, proxyUrl: string, { watch, silence }: Timing): Agent | false {
  const proxy = proxyUrl || proxyFor(server, process.env);
  if (!proxy) return false;
  // The address is not quoted, since it may hold a password.
  if (!URL.canParse(proxy)) throw new UserError('The proxy in proxy-url or HTTPS_PROXY is not an address.');
  // Closes the connection to a proxy that never answers. A healthy request is never silent for this long.
  const timeout = watch + silence;
  if (proxy.startsWith('socks')) return new SocksProxyAgent(proxy, { timeout });
  return new (server.startsWith('https:') ? HttpsProxyAgent : HttpProxyAgent)({ proxy, timeout });
}
