import { API_RESOURCES, isApiKind } from '../../../src/cluster/kinds';
import type { ApiServer } from './api-server';
import type { Manifest } from './helm';

/** Only the API server sets these, from its own clock, while a simulated cluster has another. */
const SERVER_FIELDS = ['creationTimestamp', 'deletionTimestamp', 'deletionGracePeriodSeconds', 'generation'];
const PARALLEL_WRITES = 16;

const resourceOf = (object: Manifest) => API_RESOURCES[object.kind as keyof typeof API_RESOURCES];

function collectionPath(object: Manifest) {
  const { group, plural, namespaced } = resourceOf(object);
  const scope = namespaced ? `/namespaces/${object.metadata.namespace}` : '';
  return `/${group ? 'apis' : 'api'}/${object.apiVersion}${scope}/${plural}`;
}

const objectPath = (object: Manifest) => `${collectionPath(object)}/${object.metadata.name}`;

/** The built-in kinds that etcd does not keep under their plural. */
const ETCD_FOLDERS: Record<string, string> = {
  APIService: 'apiregistration.k8s.io/apiservices',
  CustomResourceDefinition: 'apiextensions.k8s.io/customresourcedefinitions',
  Endpoints: 'services/endpoints',
  Node: 'minions',
  Service: 'services/specs',
};

function etcdKey(object: Manifest, builtInGroups: string[]) {
  const { group, plural } = resourceOf(object);
  const folder = builtInGroups.includes(group) ? (ETCD_FOLDERS[object.kind] ?? plural) : `${group}/${plural}`;
  return base64(
    ['/registry', folder, object.metadata.namespace, object.metadata.name].filter(Boolean).join('/'),
  );
}

const base64 = (text: string) => Buffer.from(text).toString('base64');

async function inBatches<T>(items: T[], action: (item: T) => Promise<unknown>) {
  const queue = [...items];
  const failures: Error[] = [];
  const work = async () => {
    for (let item; (item = queue.shift());) await action(item).catch((error) => failures.push(error));
  };
  await Promise.all(Array.from({ length: PARALLEL_WRITES }, work));
  if (failures.length > 0)
    throw new Error(`${failures.length} writes failed:\n${failures.slice(0, 5).join('\n')}`);
}

/** Makes a real API server hold a given set of objects. Each is written through the API, which validates it. */
export class Player {
  private readonly shown = new Map<string, { text: string; stored: Manifest }>();
  private readonly namespaces = new Set(['default', 'kube-system']);

  constructor(private readonly server: ApiServer) {}

  async show(objects: readonly Manifest[]) {
    const wanted = new Map(
      objects.filter(({ kind }) => isApiKind(kind)).map((object) => [objectPath(object), object]),
    );
    for (const { metadata } of wanted.values()) await this.addNamespace(metadata.namespace);
    await inBatches(
      [...this.shown.keys()].filter((path) => !wanted.has(path)),
      (path) => this.remove(path),
    );
    await inBatches([...wanted.values()], (object) => this.write(object));
  }

  /** Needed before another cluster is shown, since some fields can never change. */
  clear() {
    return this.show([]);
  }

  private async addNamespace(name: string | undefined) {
    if (!name || this.namespaces.has(name)) return;
    this.namespaces.add(name);
    await this.server.call('POST', '/api/v1/namespaces', { metadata: { name } });
  }

  private async remove(path: string) {
    // No controller runs that would end a pod or clear a finalizer.
    await this.etcd('deleterange', { key: etcdKey(this.shown.get(path)!.stored, this.server.builtInGroups) });
    this.shown.delete(path);
  }

  private async write(object: Manifest) {
    const path = objectPath(object);
    const text = JSON.stringify(object);
    if (this.shown.get(path)?.text === text) return;
    // A pod's spec is fixed, so a changed pod is a new one.
    if (object.kind === 'Pod' && this.shown.has(path)) await this.remove(path);

    let stored = this.shown.get(path)?.stored;
    const content = () => ({
      ...object,
      metadata: {
        ...object.metadata,
        ...Object.fromEntries(
          [...SERVER_FIELDS, 'uid', 'resourceVersion'].map((field) => [field, stored?.metadata[field]]),
        ),
      },
    });
    stored = await this.server.call(
      stored ? 'PUT' : 'POST',
      stored ? path : collectionPath(object),
      content(),
    );
    this.shown.set(path, { text: '', stored });
    if (object.status && JSON.stringify(object.status) !== '{}') {
      const subresource = object.kind === 'CertificateSigningRequest' ? 'approval' : 'status';
      stored = await this.server.call('PUT', `${path}/${subresource}`, content());
    }
    this.shown.set(path, { text, stored: await this.backdate(stored, object) });
  }

  private async backdate(written: Manifest, { kind, metadata, spec }: Manifest) {
    // The API server records whoever writes a certificate request as the one who asks.
    const stored =
      kind === 'CertificateSigningRequest'
        ? { ...written, spec: { ...written.spec, username: spec.username } }
        : written;
    const fields = SERVER_FIELDS.filter(
      (field) => metadata[field] && metadata[field] !== stored.metadata[field],
    );
    if (fields.length === 0 && stored === written) return stored;
    const changed = {
      ...stored.metadata,
      ...Object.fromEntries(fields.map((field) => [field, metadata[field]])),
    };
    const value = JSON.stringify({ ...stored, metadata: { ...changed, resourceVersion: undefined } });
    const { header } = await this.etcd('put', {
      key: etcdKey(stored, this.server.builtInGroups),
      value: base64(value),
    });
    return { ...stored, metadata: { ...changed, resourceVersion: header.revision } };
  }

  private async etcd(method: string, content: object): Promise<Manifest> {
    const reply = await fetch(`${this.server.etcdAddress}/v3/kv/${method}`, {
      method: 'POST',
      body: JSON.stringify(content),
    });
    if (!reply.ok) throw new Error(`etcd ${method}: ${await reply.text()}`);
    return reply.json();
  }
}
