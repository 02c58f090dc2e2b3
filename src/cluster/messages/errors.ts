// The families of errors that have a known remedy, wherever they are reported: by a node, a kubelet, an event or an operator.
import { NAME } from './progress';

/** `pull` and `host` errors come from the node's own network and files, and `pod` errors from inside the cluster. */
export type Origin = 'pull' | 'host' | 'pod';

interface Family {
  family: string;
  sign: RegExp;
  /** Finds what the error is about, such as a host, a file or a webhook. Left out, the sign's own group does. */
  subject?: RegExp;
  /** The same words mean something else from any other origin. */
  only?: readonly Origin[];
}

const ON_NODE = ['pull', 'host'] as const;
const QUOTE = String.raw`\\{0,7}["']`;
const NO_SPACE = 'no space left on device|min-free-space|disk quota exceeded';
const ADDRESS = /(?:https?:\/\/|container registry |dial tcp )([a-z0-9][a-z0-9.-]{0,252}(?::\d{1,5})?)/;

const pattern = (source: string): RegExp => new RegExp(source, 'i');

// An error wraps others, as when a webhook's call times out, so the one that tells most comes first.
const FAMILIES = [
  { family: 'webhook-denial', sign: pattern(`admission webhook ${QUOTE}(${NAME})${QUOTE} denied`) },
  { family: 'webhook-failure', sign: pattern(`failed calling webhook ${QUOTE}(${NAME})`) },
  { family: 'admission-policy', sign: pattern(`ValidatingAdmissionPolicy '(${NAME})'`) },
  { family: 'no-scc', sign: /unable to validate against any security context constraint/ },
  { family: 'wrong-scc', sign: /container has runAsNonRoot|runAsUser breaks non-root policy/ },
  { family: 'pod-security', sign: /violates PodSecurity/ },
  { family: 'quota', sign: pattern(`(?:exceeded|failed) quota: (${NAME})`) },
  { family: 'invalid-object', sign: /" is invalid: |field is immutable/ },

  {
    family: 'boot-full',
    sign: pattern(`(?:Installing kernel|/boot\\b|initramfs).{0,200}(?:${NO_SPACE})`),
    only: ['host'],
  },
  { family: 'disk-full', sign: pattern(`${NO_SPACE}|DiskPressure|low on resource: ephemeral-storage`) },
  { family: 'disk-slow', sign: /etcd disk metrics exceeded|fsync duration|slow fdatasync/ },
  { family: 'etcd-timeout', sign: /etcdserver: (?:request timed out|leader changed|no leader)/ },
  { family: 'runc-removed', sign: /where runc is not available/ },
  { family: 'out-of-memory', sign: /OOMKilled/ },
  { family: 'hung-transaction', sign: /Transaction in progress/, only: ['host'] },
  {
    family: 'missing-config',
    sign: pattern(
      `(?:machineconfig[\\w.]{0,40}|missing MachineConfig) (?:${QUOTE})?(rendered-${NAME})(?:${QUOTE} not found|\\s|$)`,
    ),
    only: ['host'],
  },
  {
    family: 'kernel-arguments',
    sign: /missing expected kernel arguments|rpm-ostree kargs.{0,500}(?:No key|No karg|Multiple values)/,
    subject: /kernel arguments: \[([^\]\n]{1,300})\]/,
    only: ['host'],
  },
  {
    family: 'package-conflict',
    sign: /Packages? not found|depsolve|conflicting requests|nothing provides|is already (?:provided by|requested)|No packages in transaction|invalid extensions|Checkout .{1,200}File exists|Base packages would be removed/,
    only: ['host'],
  },
  {
    family: 'host-file',
    sign: /(?:open|read|stat|lstat|mkdir|rename|remove) (\/[^\s:"]{1,300}): (?:permission denied|input\/output error|operation not permitted|is a directory|read-only file system)/,
    only: ON_NODE,
  },
  {
    family: 'pod-network',
    sign: /failed to create pod network sandbox|NetworkPluginNotReady|no CNI configuration file|error adding pod \S{1,300} to CNI network/i,
  },
  {
    family: 'volume',
    sign: /FailedAttachVolume|Multi-Attach error|MountVolume\.(?:MountDevice|WaitForAttach)|Unable to attach or mount/,
  },
  { family: 'missing-object', sign: pattern(`(?:secret|configmap)s? ${QUOTE}(${NAME})${QUOTE} not found`) },

  { family: 'registry-forbidden', sign: /is rejected by policy/, only: ON_NODE },
  {
    family: 'signature',
    sign: /SignatureValidationFailed|Source image rejected|signature was required/,
    only: ON_NODE,
  },
  { family: 'no-mirror', sign: /registry \S{1,300} is blocked in/, only: ON_NODE },
  {
    family: 'pull-credentials',
    sign: /unauthorized|authentication required|invalid username\/password|access to the (?:requested )?resource is (?:denied|not authorized)|403 \(?Forbidden/i,
    only: ['pull'],
  },
  {
    family: 'image-missing',
    sign: /manifest unknown|name unknown|blob unknown|no image found in (?:manifest list|image index)/i,
    only: ON_NODE,
  },
  {
    family: 'cloud-credentials',
    sign: /InvalidAccessKeyId|InvalidClientTokenId|SignatureDoesNotMatch|AuthFailure|NoCredentialProviders|invalid_(?:client|grant)|AADSTS\d|incorrect user name or password/,
  },
  { family: 'certificate-expired', sign: /certificate has expired or is not yet valid/, subject: ADDRESS },
  { family: 'certificate', sign: /x509: |tls: failed to verify certificate/, subject: ADDRESS },
  {
    family: 'dns',
    sign: /lookup \S{1,253}(?: on \S{1,60})?: |no such host|Could not resolve host|failure in name resolution/,
    subject: pattern(`(?:lookup|resolve host:) (${NAME})`),
  },
  { family: 'proxy', sign: /proxyconnect|Proxy Authentication Required/ },
  {
    family: 'no-answer',
    sign: /i\/o timeout|connection (?:refused|timed out|reset)|no route to host|network is unreachable|TLS handshake timeout|Client\.Timeout|dial tcp.{1,100}timeout/,
    subject: ADDRESS,
  },
  {
    family: 'pull-hangs',
    sign: /^Pulling: |context (?:deadline exceeded|canceled)|unexpected EOF/,
    only: ['pull'],
  },
] as const satisfies readonly Family[];

export type ErrorFamily = (typeof FAMILIES)[number]['family'];

export interface KnownError {
  family: ErrorFamily;
  subject: string | undefined;
  origin: Origin;
  /** A pull went to a mirror first, so the error is that mirror's. */
  viaMirror: boolean;
}

const MAX_ERROR = 4000;

const IS_PULL =
  /ImagePull|ErrImage|SignatureValidationFailed|pull(?:ing)? image|^Pulling: |podman.{0,20}pull|docker:\/\/|container registry|reading manifest|ostree-unverified-registry/i;

/** The mirror's error comes first. The source's, which follows it, is normal in a disconnected cluster. */
const MIRROR_ERROR = /Mirrors also failed: \[(.{1,2000}?)\]\)/s;

function familyIn(text: string, origin: Origin, viaMirror: boolean): KnownError | undefined {
  const applies = ({ only }: Family): boolean => !only || only.includes(origin);
  const found = FAMILIES.find((family) => applies(family) && family.sign.test(text));
  if (!found) return undefined;
  const subject = ('subject' in found ? found.subject : found.sign).exec(text)?.[1];
  return { family: found.family, subject, origin, viaMirror };
}

/** Undefined for an error that no family knows, which is then quoted and not explained. */
export function errorIn(
  message: string | undefined,
  reporter: 'host' | 'pod' = 'pod',
): KnownError | undefined {
  const text = message?.slice(0, MAX_ERROR) ?? '';
  const ofMirror = MIRROR_ERROR.exec(text)?.[1];
  if (ofMirror) return familyIn(ofMirror, 'pull', true);
  if (!IS_PULL.test(text)) return familyIn(text, reporter, false);
  // A node's one command both pulls and applies its OS image.
  const ofHost = reporter === 'host' ? familyIn(text, 'host', false) : undefined;
  const ofPull = familyIn(text, 'pull', false);
  return ofHost && ofHost.family !== ofPull?.family ? ofHost : ofPull;
}
