import type { Alert } from './objects';

interface PrometheusAlert {
  state?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  activeAt?: string;
  /** Alertmanager's name for `activeAt`. */
  startsAt?: string;
}

interface PrometheusReply {
  status?: string;
  warnings?: unknown[];
  data?: { alerts?: PrometheusAlert[]; groups?: { rules?: { alerts?: PrometheusAlert[] }[] }[] };
}

function listedAlerts(reply: unknown): PrometheusAlert[] {
  if (Array.isArray(reply)) return reply as PrometheusAlert[];
  const data = (reply as PrometheusReply | null | undefined)?.data;
  const rules = data?.groups?.flatMap((group) => group.rules ?? []) ?? [];
  return data?.alerts ?? rules.flatMap((rule) => rule.alerts ?? []);
}

/** The firing alerts in a reply of Prometheus's rules or alerts endpoint, or in Alertmanager's list. */
export function firingAlerts(reply: unknown): Alert[] {
  return listedAlerts(reply).flatMap(({ state = 'firing', labels, annotations = {}, activeAt, startsAt }) => {
    if (state !== 'firing' || !labels?.alertname) return [];
    // Prometheus tells alerts apart by their whole set of labels.
    const identity = Object.entries(labels).map(([key, value]) => `${key}=${value}`);
    const metadata = { name: identity.sort().join(',') };
    return [{ kind: 'Alert', metadata, labels, annotations, activeAt: activeAt ?? startsAt }];
  });
}

/** A reply is partial if Thanos warns that a Prometheus did not answer, or if it has no rules at all. */
export function hasAllAlerts(reply: unknown): boolean {
  if (Array.isArray(reply)) return true;
  const { status = 'success', warnings, data } = (reply ?? {}) as PrometheusReply;
  return status === 'success' && !warnings?.length && Boolean(data?.alerts ?? data?.groups?.length);
}
