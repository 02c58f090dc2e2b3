import { BlockList, isIP } from 'node:net';

const LOOPBACK = ['localhost', '127.0.0.0/8', '::1'];

function isInRange(host: string, range: string): boolean {
  const [address = '', bits = ''] = range.split('/');
  const family = isIP(address);
  if (!family || family !== isIP(host) || !/^\d+$/.test(bits) || Number(bits) > (family === 4 ? 32 : 128))
    return false;
  const list = new BlockList();
  const type = family === 4 ? 'ipv4' : 'ipv6';
  list.addSubnet(address, Number(bits), type);
  return list.check(host, type);
}

function isExempt({ hostname, host }: URL, entry: string): boolean {
  const name = hostname.replace(/^\[|\]$/g, '');
  if (entry === '*' || isInRange(name, entry)) return true;
  const domain = entry.replace(/^\*?\./, '');
  return [name, host].some((each) => each === domain || each.endsWith(`.${domain}`));
}

/** The proxy that oc would take from the environment. */
export function proxyFor(server: string, env: NodeJS.ProcessEnv): string | undefined {
  const url = new URL(server);
  const proxy = env.HTTPS_PROXY || env.https_proxy;
  if (!proxy || url.protocol !== 'https:') return undefined;
  const exemptions = (env.NO_PROXY || env.no_proxy || '')
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  if ([...LOOPBACK, ...exemptions].some((entry) => isExempt(url, entry))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
