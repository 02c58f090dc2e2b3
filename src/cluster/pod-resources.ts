// What a pod takes of a node and of a quota.
import { memoize } from '../shared/memoize';
import { sum } from '../shared/numbers';
import type { Container, Pod } from './objects';

export type Amounts = Partial<Record<string, number>>;

const QUANTITY = /^(\d*\.?\d+(?:[eE][+-]?\d+)?)([numkKMGTPE]?)(i?)$/;

/** In thousandths, so that sums of CPU are exact. */
export function parseQuantity(text = ''): number {
  const [, digits = '0', prefix = '', binary] = QUANTITY.exec(text) ?? [];
  const power = prefix ? 'num kMGTPE'.indexOf(prefix.replace('K', 'k')) - 3 : 0;
  return Math.round(Number(digits) * (binary ? 1024 : 1000) ** power * 1000);
}

function amountsOf({ spec }: Pod, field: 'requests' | 'limits'): Amounts {
  const { containers = [], initContainers = [] } = spec ?? {};
  const sidecars = initContainers.filter(({ restartPolicy }) => restartPolicy === 'Always');
  const names = [...containers, ...initContainers].flatMap(({ resources }) =>
    Object.keys(resources?.[field] ?? {}),
  );
  const entries = names.map((name) => {
    const amount = ({ resources }: Container): number => parseQuantity(resources?.[field]?.[name]);
    // Init containers run one at a time, before the others.
    return [name, Math.max(sum([...containers, ...sidecars].map(amount)), ...initContainers.map(amount))];
  });
  return Object.fromEntries(entries) as Amounts;
}

/** By the names of a node's `allocatable`, in which the pod itself counts too. */
export const requestsOf = memoize((pod: Pod): Amounts => ({
  ...amountsOf(pod, 'requests'),
  pods: parseQuantity('1'),
}));

const limitsOf = memoize((pod: Pod) => amountsOf(pod, 'limits'));

/** `key` is one of a ResourceQuota's, such as `pods`, `cpu` or `limits.memory`. */
export function quotaUsage(pod: Pod, key: string): number {
  const amounts = key.startsWith('limits.') ? limitsOf(pod) : requestsOf(pod);
  return amounts[key.replace(/^(requests\.|limits\.|count\/)/, '')] ?? 0;
}

export const hostPortsOf = memoize(({ spec }: Pod): string[] =>
  (spec?.containers ?? [])
    .flatMap(({ ports = [] }) => ports)
    .flatMap(({ hostPort, protocol = 'TCP', hostIP = '' }) =>
      hostPort ? `${hostIP}:${hostPort}/${protocol}` : [],
    ),
);
