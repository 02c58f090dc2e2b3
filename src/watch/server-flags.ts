interface ServerFlags {
  basePath?: string;
  /** Empty where the console has no Prometheus to proxy. */
  prometheusBaseURL?: string;
}

/** The settings that the console's server puts in its page. */
export const serverFlags = (): ServerFlags => (window as { SERVER_FLAGS?: ServerFlags }).SERVER_FLAGS ?? {};
