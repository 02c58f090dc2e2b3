import { expect, it } from 'vitest';
import { english } from '../../../standalone/english';
import { pod } from '../../assessment/testing/objects';
import type { Origin } from '../../cluster/messages/errors';
import { resourceOf } from '../../cluster/resource';

const ABOUT: Record<ErrorFamily, RegExp> = {
  'webhook-denial': /namespaceSelector/,
  'webhook-failure': /Service/,
  'admission-policy': /validatingadmissionpolicy\/example/,
  'no-scc': /securitycontextconstraints/,
  'wrong-scc': /priority/,
  'pod-security': /pod-security/,
  quota: /resourcequotas/,
  'invalid-object': /show-managed-fields/,
  'boot-full': /\/boot/,
  'disk-full': /df -h/,
  'disk-slow': /fsync/,
  'etcd-timeout': /openshift-etcd/,
  'out-of-memory': /oom-kill/,
  'hung-transaction': /rpm-ostreed/,
  'missing-config': /currentconfig/,
  'kernel-arguments': /reboot-node/,
  'runc-removed': /crun/,
  'package-conflict': /extension/,
  'host-file': /SELinux/,
  'pod-network': /openshift-multus/,
  volume: /volumeattachments/,
  'missing-object': /create it/,
  'registry-forbidden': /allowedRegistries/,
  signature: /Sigstore/,
  'no-mirror': /ImageDigestMirrorSet/,
  'pull-credentials': /pull secret/,
  'image-missing': /Mirror the whole release/,
  'cloud-credentials': /credentialsrequests/,
  'certificate-expired': /clock/,
  certificate: /CA/,
  dns: /getent/,
  proxy: /noProxy/,
  'no-answer': /curl/,
  'pull-hangs': /crio/,
};

const failing = pod('openshift-dns/dns-default-abcde');
const object = resourceOf('Pod', failing);
const SITE = {
  node: 'worker-1',
  namespace: object.namespace,
  image: 'example.com/app:1',
  object,
  pod: failing,
};

const stepsFor = (family: ErrorFamily, origin: Origin, site = {}, viaMirror = false) =>
  errorAdvice({ family, origin, viaMirror, subject: 'example' }, site, english)!.steps;

it.each(Object.entries(ABOUT) as [ErrorFamily, RegExp][])(
  'gives %s a few steps of its own',
  (family, about) => {
    for (const origin of ['pod', 'pull'] as const) {
      const steps = stepsFor(family, origin, SITE);
      expect(steps.length).toBeLessThanOrEqual(3);
      expect(JSON.stringify(steps)).toMatch(about);
      expect(JSON.stringify(stepsFor(family, origin))).not.toMatch(/undefined|node\/ /);
    }
  },
);

it('asks about mirrors only when the pull went to none', () => {
  expect(JSON.stringify(stepsFor('no-answer', 'pull', SITE))).toContain('ImageDigestMirrorSet');
  expect(JSON.stringify(stepsFor('no-answer', 'pull', SITE, true))).not.toContain('ImageDigestMirrorSet');
});
