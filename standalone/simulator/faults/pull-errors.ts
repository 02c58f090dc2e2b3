/** What the runtime and rpm-ostree both say when a pull fails. */
export const PULL_ERRORS = {
  unsigned: 'Source image rejected: A signature was required, but no signature exists',
  unauthorized: 'reading manifest in registry.example.com/ocp/content: unauthorized: authentication required',
  // A disconnected cluster tries the source itself only when no mirror is configured for it.
  noMirror:
    'pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp 192.0.2.40:443: connect: network is unreachable',
  dns: 'pinging container registry registry.example.com: Get "https://registry.example.com/v2/": dial tcp: lookup registry.example.com on 192.0.2.53:53: no such host',
  certificate:
    'pinging container registry registry.example.com: Get "https://registry.example.com/v2/": tls: failed to verify certificate: x509: certificate signed by unknown authority',
};
