import type { Origin } from '../cluster/snapshot';

interface ServerFlags {
  basePath?: string;
  /** Empty where the console has no Prometheus to proxy. */
  prometheusBaseURL?: string;
  /** Set by the preview, whose data comes from no console. */
  updateStatusOrigin?: Origin;
}

/** The settings that the console's server puts in its page. */
export const serverFlags = (): ServerFlags => (window as { SERVER_FLAGS?: ServerFlags }).SERVER_FLAGS ?? {};

export const dataOrigin = (): Origin =>
  serverFlags().updateStatusOrigin ?? { type: 'console', name: location.host };
