import { HttpProxyAgent, HttpsProxyAgent } from 'hpagent';
import type { Agent } from 'node:http';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { UserError } from '../user-error';
import { proxyFor } from './proxy-for';
import type { Timing } from './timing';

/** The way to a server: the kubeconfig's proxy, else the environment's, else a connection for each request. */
export function proxyAgent(server: string, proxyUrl: string, { watch, silence }: Timing): Agent | false {
  const proxy = proxyUrl || proxyFor(server, process.env);
  if (!proxy) return false;
  // The address is not quoted, since it may hold a password.
  if (!URL.canParse(proxy)) throw new UserError('The proxy in proxy-url or HTTPS_PROXY is not an address.');
  // Frees the connection to a proxy that never answers. No request is silent for longer.
  const timeout = watch + silence;
  if (proxy.startsWith('socks')) return new SocksProxyAgent(proxy, { timeout });
  return new (server.startsWith('https:') ? HttpsProxyAgent : HttpProxyAgent)({ proxy, timeout });
}
