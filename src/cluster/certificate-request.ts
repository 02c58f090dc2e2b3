import { conditionsOf } from './conditions';
import type { CertificateSigningRequest } from './objects';

const NODE_PREFIX = 'system:node:';

// The subject's common name is a DER string: a byte of length, then the text.
function nodeInSubject(request: string): string | undefined {
  try {
    const der = atob(atob(request).replace(/-----[A-Z ]{1,40}-----|\s/g, ''));
    const at = der.indexOf(NODE_PREFIX);
    return at > 0 ? der.slice(at + NODE_PREFIX.length, at + der.charCodeAt(at - 1)) : undefined;
  } catch {
    // Insights archives anonymise the request.
    return undefined;
  }
}

const BOOTSTRAPPER = 'system:serviceaccount:openshift-machine-config-operator:node-bootstrapper';

/**
 * Whether the node that it names would ask in this way. A node renews its own certificates, and turns to the
 * bootstrapper's account, which any machine can get, only when it is locked out.
 */
export function couldComeFrom(request: CertificateSigningRequest, isNodeReady: boolean): boolean {
  const { username, signerName, request: body = '' } = request.spec ?? {};
  const isForClient = signerName === 'kubernetes.io/kube-apiserver-client-kubelet';
  if (username === BOOTSTRAPPER) return isForClient && !isNodeReady;
  const node = nodeInSubject(body) ?? nodeAwaiting(request) ?? '';
  return username === NODE_PREFIX + node && (isForClient || signerName === 'kubernetes.io/kubelet-serving');
}

/** The node that waits for this request, if it is still pending. The bootstrapper names its node only in the subject. */
export function nodeAwaiting(request: CertificateSigningRequest): string | undefined {
  if (conditionsOf(request).length > 0) return undefined;
  const username = request.spec?.username ?? '';
  return username.startsWith(NODE_PREFIX)
    ? username.slice(NODE_PREFIX.length)
    : nodeInSubject(request.spec?.request ?? '');
}
