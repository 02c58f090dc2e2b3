// How the API server holds a new pod against a ResourceQuota.
import { sum } from '../shared/numbers';
import type { Container, LimitRange, Pod, ResourceQuota } from './objects';
import { parseQuantity, quotaUsage } from './pod-resources';
import { selects } from './selectors';

export interface QuotaRefusal {
  type: 'quota-exceeded' | 'quota-needs-resources';
  quota: ResourceQuota;
  /** The quota's own names for them, such as `limits.cpu`. */
  keys: string[];
}

const COMPUTE_KEY = /^(?:(requests|limits)\.)?(cpu|memory)$/;

/** A quota's scopes read as labels of the pod. One that its kept fields cannot decide does not match. */
function isInScope({ spec }: ResourceQuota, pod: Pod): boolean {
  const isBestEffort = !quotaUsage(pod, 'cpu') && !quotaUsage(pod, 'memory');
  const { priorityClassName } = pod.spec ?? {};
  const scopes = {
    NotTerminating: '',
    [isBestEffort ? 'BestEffort' : 'NotBestEffort']: '',
    ...(priorityClassName && { PriorityClass: priorityClassName }),
  };
  const matchExpressions = [
    ...(spec?.scopes ?? []).map((key) => ({ key, operator: 'Exists' })),
    ...(spec?.scopeSelector?.matchExpressions ?? []).map(({ scopeName = '', operator = '', values }) => ({
      key: scopeName,
      operator,
      values,
    })),
  ];
  return selects({ matchExpressions }, scopes);
}

const keysFor = (quota: ResourceQuota, pod: Pod): string[] =>
  isInScope(quota, pod) ? Object.keys(quota.status?.hard ?? {}) : [];

/** A quota on CPU or memory makes every container state it, unless a LimitRange gives a default. */
export function unstatedKeys(quota: ResourceQuota, pod: Pod, ranges: readonly LimitRange[]): string[] {
  const containers = [...(pod.spec?.containers ?? []), ...(pod.spec?.initContainers ?? [])];
  const defaults = ranges.flatMap(({ spec }) => spec?.limits ?? []);
  return keysFor(quota, pod).filter((key) => {
    const [, field, name] = COMPUTE_KEY.exec(key) ?? [];
    if (!name) return false;
    // A limit stands in for a request that is left out.
    const states = ({ requests, limits }: Container['resources'] = {}): boolean =>
      (limits?.[name] ?? (field === 'limits' ? undefined : requests?.[name])) !== undefined;
    const hasDefault = defaults.some((one) => states({ requests: one.defaultRequest, limits: one.default }));
    return !hasDefault && !containers.every(({ resources }) => states(resources));
  });
}

/** The limits that the pod's replacement would exceed. `gone` are the other pods that have left since the quota counted. */
export function exceededKeys(quota: ResourceQuota, pod: Pod, gone: readonly Pod[]): string[] {
  const { hard = {}, used = {} } = quota.status ?? {};
  return keysFor(quota, pod).filter((key) => {
    const excess = parseQuantity(used[key]) - parseQuantity(hard[key]);
    if (excess <= 0 || quotaUsage(pod, key) === 0) return false;
    return excess > sum(gone.filter((one) => isInScope(quota, one)).map((one) => quotaUsage(one, key)));
  });
}
