// Where a request that failed was going.
import type { KnownError } from '../../cluster/messages/errors';
import { type Resource, resourceOf } from '../../cluster/resource';
import type { Reader } from '../reader';

/** The platform's own aggregated APIs, for a user or a dump without the APIServices. */
const PLATFORM_APIS: [group: RegExp, namespace: string, service: string][] = [
  [
    /\b(apps|authorization|build|image|project|quota|route|security|template)\.openshift\.io/,
    'openshift-apiserver',
    'api',
  ],
  [/\b(oauth|user)\.openshift\.io/, 'openshift-oauth-apiserver', 'api'],
  [/(?<!(custom|external)\.)metrics\.k8s\.io/, 'openshift-monitoring', 'metrics-server'],
  [/\bpackages\.operators\.coreos\.com/, 'openshift-operator-lifecycle-manager', 'packageserver-service'],
];

export const isPlatformApi = (name: string): boolean => PLATFORM_APIS.some(([group]) => group.test(name));

const SERVICE_HOST = /\b([a-z0-9-]{1,63})\.([a-z0-9-]{1,63})\.svc\b/;
/** Go says `proxyconnect` when it is the proxy that cannot be reached. */
const DIRECT_DIAL = /https:\/\/([a-z0-9.-]{1,253})\S{0,2000}: dial tcp(?:: lookup| ([\d.]{7,15}))/;

/** A route's default domain. The request leaves the cluster, and comes back through the load balancer. */
export const isRouteHost = (address = ''): boolean => address.includes('.apps.');
/** A route, or an address in the default networks of Services and pods. */
export const isInCluster = (address = ''): boolean =>
  isRouteHost(address) || /^(172\.30|10\.(12[89]|13[01]))\./.test(address);

interface Destination {
  service?: Resource;
  culprits?: Resource[];
}

function readAggregatedApi(text: string, { ask }: Reader): Destination {
  // The longest group, since custom.metrics.k8s.io is not metrics.k8s.io.
  const [api] = ask({ kind: 'APIService', listOnly: true })
    .items.filter(({ spec }) => spec?.service && spec.group && text.includes(spec.group))
    .sort((a, b) => (b.spec?.group?.length ?? 0) - (a.spec?.group?.length ?? 0));
  if (api?.spec?.service)
    return { service: { kind: 'Service', ...api.spec.service }, culprits: [resourceOf('APIService', api)] };
  const [, namespace, name] = PLATFORM_APIS.find(([group]) => group.test(text)) ?? [];
  return name ? { service: { kind: 'Service', namespace, name } } : {};
}

function isInNetwork(address: string, network: string): boolean {
  const [base = '', bits = '32'] = network.split('/');
  const prefix = (ip: string): number =>
    Math.floor(ip.split('.').reduce((sum, part) => sum * 256 + Number(part), 0) / 2 ** (32 - Number(bits)));
  return prefix(address) === prefix(base);
}

/** The request went straight to a host that the cluster's proxy should have been asked for. */
function bypassesProxy(text: string, { ask }: Reader): boolean {
  const [, host, address = ''] = DIRECT_DIAL.exec(text) ?? [];
  const { httpsProxy, noProxy = '' } =
    ask({ kind: 'Proxy', name: 'cluster' }, host !== undefined && !isRouteHost(host)).items[0]?.status ?? {};
  const isExempt = (entry: string): boolean =>
    entry === '*' || `.${host ?? ''}`.endsWith(entry.replace(/^\*?\.?/, '.')) || isInNetwork(address, entry);
  return Boolean(httpsProxy) && !noProxy.split(',').some((entry) => isExempt(entry.trim()));
}

export function readDestination(message: string, { pointsTo }: KnownError, reader: Reader): Destination {
  const text = message.slice(0, 4000).replaceAll('\\', '');
  if (pointsTo.includes('api')) return readAggregatedApi(text, reader);
  if (!pointsTo.includes('connection')) return {};
  const [, name, namespace] = SERVICE_HOST.exec(text) ?? [];
  // A name that is not resolved says nothing about the Service behind it.
  if (name) return pointsTo.includes('dns') ? {} : { service: { kind: 'Service', namespace, name } };
  return bypassesProxy(text, reader) ? { culprits: [{ kind: 'Proxy', name: 'cluster' }] } : {};
}
