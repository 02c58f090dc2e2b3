import { expect, it } from 'vitest';
import { certificateRequest, condition } from '../assessment/testing/objects';
import { nodeAwaiting } from './certificate-request';

function fromBootstrapper(request: string) {
  const username = 'system:serviceaccount:openshift-machine-config-operator:node-bootstrapper';
  return { metadata: { name: 'csr' }, spec: { username, request } };
}

it('names the node of a renewal, until it is answered', () => {
  const request = certificateRequest('worker-1', 1);
  expect(nodeAwaiting(request)).toBe('worker-1');
  expect(nodeAwaiting({ ...request, status: { conditions: [condition('Approved=True')] } })).toBeUndefined();
});

it("reads the bootstrapper's node from the subject, up to its stated length", () => {
  const name = 'system:node:worker-1';
  const der = `\x0c\x0csystem:nodes\x0c${String.fromCharCode(name.length)}${name}0Y0`;
  const pem = `-----BEGIN CERTIFICATE REQUEST-----\n${btoa(der)}\n-----END CERTIFICATE REQUEST-----\n`;
  expect(nodeAwaiting(fromBootstrapper(btoa(pem)))).toBe('worker-1');
});

it('names no node for an anonymised request', () => {
  expect(nodeAwaiting(fromBootstrapper('x*x'))).toBeUndefined();
});
