import { createHash, createPrivateKey, createPublicKey, sign } from 'node:crypto';
import type { Scene } from '../scene/scene';
import type { Span } from '../spans';
import type { Track } from '../track';

const BOOTSTRAPPER = 'system:serviceaccount:openshift-machine-config-operator:node-bootstrapper';
/** A kubelet asks again when it has had no answer for this long. */
const ASKS_EVERY = 15;
const MOST_REQUESTS = 12;

const hex = (digits: string): Buffer => Buffer.from(digits, 'hex');

/** One DER value of under 256 bytes. */
function der(tag: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  const length = content.length < 128 ? [content.length] : [0x81, content.length];
  return Buffer.concat([Buffer.from([tag, ...length]), content]);
}

const sequence = (...parts: Buffer[]): Buffer => der(0x30, ...parts);
const namePart = (oid: string, text: string): Buffer =>
  der(0x31, sequence(der(0x06, hex(oid)), der(0x0c, Buffer.from(text))));

/**
 * A signed PKCS #10 request, since an API server checks it and only its subject names the node.
 * Ed25519 with a key made from the name gives the same bytes on every run.
 */
function requestFor(node: string): string {
  const seed = createHash('sha256').update(node).digest();
  const key = createPrivateKey({
    key: Buffer.concat([hex('302e020100300506032b657004220420'), seed]),
    format: 'der',
    type: 'pkcs8',
  });
  const subject = sequence(namePart('55040a', 'system:nodes'), namePart('550403', `system:node:${node}`));
  const info = sequence(
    der(0x02, hex('00')),
    subject,
    createPublicKey(key).export({ format: 'der', type: 'spki' }),
    der(0xa0),
  );
  const request = sequence(
    info,
    sequence(der(0x06, hex('2b6570'))),
    der(0x03, hex('00'), sign(null, info, key)),
  );
  const lines = request.toString('base64').replace(/.{1,64}/g, '$&\n');
  return Buffer.from(
    `-----BEGIN CERTIFICATE REQUEST-----\n${lines}-----END CERTIFICATE REQUEST-----\n`,
  ).toString('base64');
}

/** The requests that a kubelet makes while nobody approves them. */
export function certificateRequestTracks(
  { random, clock }: Scene,
  node: string,
  { from, until }: Span,
): Track[] {
  const spec = {
    request: requestFor(node),
    signerName: 'kubernetes.io/kube-apiserver-client-kubelet',
    usages: ['digital signature', 'client auth'],
    username: BOOTSTRAPPER,
  };
  const times = Array.from({ length: MOST_REQUESTS }, (_, index) => from + index * ASKS_EVERY);
  return times
    .filter((created) => created < until)
    .map((created, index) => ({
      apiVersion: 'certificates.k8s.io/v1',
      kind: 'CertificateSigningRequest',
      name: `csr-${random.hex(`${node}/${index}`, 5)}`,
      created,
      moments: () => [until],
      bodyAt: (minute) => ({
        spec,
        status:
          minute < until
            ? {}
            : {
                conditions: [
                  {
                    type: 'Approved',
                    status: 'True',
                    reason: 'KubectlApprove',
                    lastTransitionTime: clock.stamp(until),
                  },
                ],
              },
      }),
    }));
}
