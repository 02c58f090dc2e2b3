import { expect, it } from 'vitest';
import { maskCredentials } from './mask-credentials';

it.each([
  ['proxy http://ann:hunter2@proxy.example:3128 refused', 'proxy http://REDACTED@proxy.example:3128 refused'],
  ['https://ghp_abc@git.example/a.git', 'https://REDACTED@git.example/a.git'],
  ['"http://ann:p@ss@proxy.example/"', '"http://REDACTED@proxy.example/"'],
  [
    'parse "http://ann:a/b#c@proxy.example": invalid port',
    'parse "http://REDACTED@proxy.example": invalid port',
  ],
  ['HTTPS_PROXY=ann:hunter2@10.0.0.1:3128', 'HTTPS_PROXY=REDACTED@10.0.0.1:3128'],
  ['docker://ann:hunter2@quay.example/a@sha256:12', 'docker://REDACTED@quay.example/a@sha256:12'],
  [
    'Get "https://a.example/?id=1&access_token=e.y.J": EOF',
    'Get "https://a.example/?id=1&access_token=REDACTED": EOF',
  ],
  [
    'https://a.example/?X-Amz-Credential=A%2F1\\u0026X-Amz-Signature=f0&amp;sig=1.',
    'https://a.example/?X-Amz-Credential=REDACTED\\u0026X-Amz-Signature=REDACTED&amp;sig=REDACTED.',
  ],
  ['GET /login?then=/a?password=b: 403', 'GET /login?then=/a?password=REDACTED: 403'],
])('masks %s, once', (text, masked) => {
  expect([maskCredentials(text), maskCredentials(masked)]).toEqual([masked, masked]);
});

it.each([
  'docker://registry.example:5000/ocp/release@sha256:12',
  'docker://busybox@sha256:12 and busybox:1@sha256:12',
  'https://api.example:6443/apis/users/ann@example.com',
  'https://[fd00::1]:6443/users/ann@example.com',
  'https://api.example/graph?arch=amd64&channel=stable-4.20&id=1',
  'rpc error: code = Unknown desc = ssh core@worker-0',
])('leaves %s alone', (text) => expect(maskCredentials(text)).toBe(text));
