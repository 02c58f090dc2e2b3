import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { kubeconfigText } from '../../../standalone/live/testing/kubeconfig-text';
import { selfSigned } from '../../../standalone/live/testing/self-signed';
import { crdsBeyond } from './crds';
import type { Manifest } from './helm';
import { httpsRequest } from './https-request';
import { eventually, freePort, newFolder, start, type Started } from './programs';

const flags = (values: Record<string, string | number>) =>
  Object.entries(values).map(([name, value]) => `--${name}=${value}`);

/** etcd and kube-apiserver on loopback, with RBAC on and every kind served. No controller or kubelet runs. */
export class ApiServer {
  readonly folder = newFolder();
  readonly adminToken = randomUUID();
  readonly certificate = selfSigned();
  address = '';
  etcdAddress = '';
  adminKubeconfig = '';
  builtInGroups: string[] = [];
  private etcd?: Started;
  process?: Started;

  /** `wantsCrd` chooses among the CRDs by name. */
  async start(wantsCrd: (name: string) => boolean = () => true) {
    this.address = `https://127.0.0.1:${await freePort()}`;
    this.etcdAddress = `http://127.0.0.1:${await freePort()}`;
    const peer = `http://127.0.0.1:${await freePort()}`;
    this.adminKubeconfig = this.kubeconfigFor(this.adminToken);
    this.etcd = start(
      'etcd',
      flags({
        'data-dir': path.join(this.folder, 'etcd'),
        'listen-client-urls': this.etcdAddress,
        'advertise-client-urls': this.etcdAddress,
        'listen-peer-urls': peer,
        'initial-advertise-peer-urls': peer,
        'initial-cluster': `default=${peer}`,
        'unsafe-no-fsync': 'true',
      }),
    );
    await this.resume();
    const { groups } = await this.call('GET', '/apis');
    this.builtInGroups = ['', ...groups.map(({ name }: Manifest) => name)];
    const crds = crdsBeyond(this.builtInGroups).filter(({ metadata }) => wantsCrd(metadata.name));
    await Promise.all(crds.map((crd) => this.addCrd(crd)));
  }

  /** Starts kube-apiserver, again after `process.stop()`. */
  async resume() {
    const key = this.file('tls.key', this.certificate.key);
    this.process = start(
      'kube-apiserver',
      flags({
        'etcd-servers': this.etcdAddress,
        'storage-media-type': 'application/json',
        'bind-address': '127.0.0.1',
        'advertise-address': '127.0.0.1',
        'endpoint-reconciler-type': 'none',
        'secure-port': new URL(this.address).port,
        'tls-cert-file': this.file('tls.crt', this.certificate.cert),
        'tls-private-key-file': key,
        'token-auth-file': this.file('tokens.csv', `${this.adminToken},admin,admin,system:masters\n`),
        'authorization-mode': 'RBAC',
        'service-account-issuer': this.address,
        'service-account-key-file': key,
        'service-account-signing-key-file': key,
        'service-cluster-ip-range': '172.30.0.0/16',
        // These need controllers that do not run here.
        'disable-admission-plugins': 'ServiceAccount,TaintNodesByCondition',
        // With etcd 3.4, it closes watches at once.
        'feature-gates': 'WatchList=false',
      }),
    );
    await eventually(() => this.call('GET', '/readyz'), this.process);
  }

  async stop() {
    await this.process?.stop();
    await this.etcd?.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  file(name: string, content: string) {
    const file = path.join(this.folder, name);
    writeFileSync(file, content);
    return file;
  }

  kubeconfigFor(token: string, cluster = {}) {
    const trust = { server: this.address, 'certificate-authority-data': btoa(this.certificate.cert) };
    return this.file(`${randomUUID()}.kubeconfig`, kubeconfigText({ ...trust, ...cluster }, { token }));
  }

  async kubeconfigOfAccount(namespace: string, name: string) {
    const account = `/api/v1/namespaces/${namespace}/serviceaccounts/${name}`;
    return this.kubeconfigFor((await this.call('POST', `${account}/token`, { spec: {} })).status.token);
  }

  /** A request as the admin. Unknown fields are refused, and PATCH is a merge patch. */
  async call(method: string, resource: string, content?: object) {
    const url = new URL(resource, this.address);
    if (content) url.searchParams.set('fieldValidation', 'Strict');
    const headers = {
      Authorization: `Bearer ${this.adminToken}`,
      'Content-Type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
    };
    const reply = await httpsRequest(
      url.href,
      { method, headers, ca: this.certificate.cert },
      JSON.stringify(content),
    );
    const text = reply.body.toString();
    if (reply.status >= 300) throw new Error(`${method} ${resource}: ${reply.status} ${text}`);
    return text.startsWith('{') ? JSON.parse(text) : text;
  }

  async addCrd(definition: object) {
    const { spec } = await this.call(
      'POST',
      '/apis/apiextensions.k8s.io/v1/customresourcedefinitions',
      definition,
    );
    const version = spec.versions.find(({ served }: Manifest) => served).name;
    await eventually(() => this.call('GET', `/apis/${spec.group}/${version}/${spec.names.plural}`));
  }
}
