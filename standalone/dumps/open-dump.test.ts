import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';
import { describe, expect, it } from 'vitest';
import * as queries from '../../src/cluster/queries';
import { readContents } from './read-contents';
import {
  budget,
  clusterVersion,
  daemonPod,
  GATHER,
  insights,
  list,
  mustGather,
  node,
  OBJECTS,
  pod,
  toJson,
  toYaml,
} from './testing/sample-cluster';
import { fileOf, type Files, folderOf, open, openBytes, summary, tarOf } from './testing/saved-files';

const { ADMIN_ACKS, ADMIN_GATES, ALERTS, ALL_BUDGETS, NODES, podsIn, podsOn, POOLS, SIGNATURES, warningsIn } =
  queries;

const withVersion = (...objects: unknown[]) => openBytes(toJson(list([clusterVersion(), ...objects])));
const iso = (time: number) => new Date(time).toISOString();
const alert = (alertname: string, state: string) => ({ labels: { alertname }, state });

describe('plain files', () => {
  it('tell a kind that was not saved from an empty list', async () => {
    const files = {
      'cv.yaml': toYaml(clusterVersion()),
      'pdb.yaml': toYaml(list([])),
      a: toJson(list([], 'NodeList')),
    };
    const { dump } = await open(folderOf(files));
    expect(await summary(dump, ALL_BUDGETS)).toBe('partial:');
    expect(await summary(dump, NODES)).toBe('ready:');
    expect(await summary(dump, POOLS)).toBe('absent:');
    expect(await summary(dump, { kind: 'Node', name: 'worker-9' })).toBe('absent:');
  });

  it('answer by namespace and field', async () => {
    const dump = await withVersion(pod('shop', 'b'), pod('shop', 'a'), pod('bank', 'c', 'worker-1'));
    expect(await summary(dump, podsOn('worker-0'))).toBe('ready: a, b');
    expect(await summary(dump, podsIn('bank'))).toBe('ready: c');
    expect(await summary(dump, podsIn('other'))).toBe('absent:');
  });

  it('show that a namespace has no budget only when they list several namespaces', async () => {
    expect(
      await summary(await withVersion(budget('shop', 'a')), {
        kind: 'PodDisruptionBudget',
        namespace: 'bank',
      }),
    ).toBe('absent:');
    expect(
      await summary(await withVersion(budget('shop', 'a'), budget('openshift-dns', 'a')), {
        kind: 'PodDisruptionBudget',
        namespace: 'bank',
      }),
    ).toBe('ready:');
  });

  it('never keep a Secret, and read what lies beside it', async () => {
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, data: { key: 'hidden' } };
    const label = 'external-secrets.json';
    const bytes = () => Buffer.from(toJson(list([secret, pod('external-secrets', 'a')])));
    const contents = await readContents({ label, named: false, read: async () => ({ type: 'data', bytes }) });
    expect(contents.copies.map(({ kind }) => kind)).toEqual(['Pod']);
    expect(JSON.stringify(contents)).not.toContain('hidden');
  });

  it('may be a list that is parsed in parts', async () => {
    const annotations = { filler: 'x'.repeat(30_000) };
    const nodes = Array.from({ length: 100 }, (_, index) => ({
      ...node(''),
      metadata: { name: `n${index}`, annotations },
    }));
    const text = toYaml(list([clusterVersion(), ...nodes]));
    expect((await (await openBytes(text)).list(NODES)).items).toHaveLength(100);
    const line = text.slice(0, text.indexOf('name: n90')).split('\n').length;
    await expect(openBytes(text.replace('name: n90', 'name: a: b'))).rejects.toThrow(`at line ${line}:`);
  });

  it('give the newer of two copies, in either order', async () => {
    for (const copies of [
      [node('n', '9'), node('n', '10')],
      [node('n', '10'), node('n', '9')],
    ]) {
      const { items } = await (await withVersion(...copies)).list(NODES);
      expect(items).toEqual([node('n', '10')]);
    }
  });

  it('keep only the fields and the ConfigMaps that are used', async () => {
    const map = (namespace?: string, name?: string) => ({ kind: 'ConfigMap', metadata: { namespace, name } });
    const config = {
      kind: 'MachineConfig',
      metadata: { name: 'r' },
      spec: { osImageURL: 'os', config: 'hidden' },
    };
    const dump = await withVersion(
      config,
      map(ADMIN_ACKS.namespace, ADMIN_ACKS.name),
      map(ADMIN_ACKS.namespace, 'other'),
    );
    expect(await summary(dump, { kind: 'ConfigMap' })).toBe('partial: admin-acks');
    expect(await summary(dump, ADMIN_GATES)).toBe('absent:');
    expect(JSON.stringify(await dump.list({ kind: 'MachineConfig' }))).not.toContain('hidden');
  });

  it('keep only the keys of release signatures, and do not take other ConfigMaps for a list of them', async () => {
    const map = (name: string, labels?: object) => ({
      kind: 'ConfigMap',
      metadata: { namespace: SIGNATURES.namespace, name, labels },
      binaryData: { 'sha256-1-1': 'c2lnbmVk' },
    });
    const signature = map('release', { 'release.openshift.io/verification-signatures': '' });
    expect(await (await withVersion(signature, map('other'))).list(SIGNATURES)).toMatchObject({
      state: 'ready',
      items: [{ binaryData: { 'sha256-1-1': '' } }],
    });
    expect(await summary(await withVersion(map('admin-gates')), SIGNATURES)).toBe('partial:');
  });

  it('tell a kind from its namesake in another group', async () => {
    const dump = await withVersion({
      apiVersion: 'config.openshift.io/v1',
      kind: 'Network',
      metadata: { name: 'cluster' },
    });
    expect(await summary(dump, { kind: 'Network', name: 'cluster' })).toBe('absent:');
  });

  it('may include a reply of Prometheus', async () => {
    const reply = {
      status: 'success',
      data: { alerts: [alert('Firing', 'firing'), alert('Soon', 'pending')] },
    };
    const { dump } = await open(fileOf(toYaml(clusterVersion())), fileOf(toJson(reply), 'reply'));
    expect(await summary(dump, ALERTS)).toBe('ready: alertname=Firing');
  });

  it('are as of the last thing that happened, not of one to come', async () => {
    const doomed = pod('shop', 'a');
    Object.assign(doomed.metadata, { deletionTimestamp: '2026-03-11T00:00:00Z' });
    const beating = { ...node('n'), status: { conditions: [{ lastHeartbeatTime: '2026-03-10T11:30:00Z' }] } };
    const dump = await withVersion(doomed, beating);
    expect(iso(await dump.now())).toBe('2026-03-10T11:30:00.000Z');
  });

  it('are partial when they hold one page of a list', async () => {
    const page = { ...list([node('n')], 'NodeList'), metadata: { continue: 'next' } };
    expect(await summary(await openBytes(toJson(clusterVersion()) + toJson(page)), NODES)).toBe('partial: n');
  });

  it('lose a value of the wrong shape, and say so', async () => {
    const broken = { ...node('n'), status: { conditions: 'none' } };
    const { dump, warnings } = await open(fileOf(toJson(list([clusterVersion(), broken]))));
    expect(await dump.list(NODES)).toEqual({ state: 'partial', items: [{ ...broken, status: {} }] });
    expect(warnings).toEqual([expect.stringContaining('has a wrong value for conditions in Node n')]);
  });

  it('are watched as one listing', async () => {
    const dump = await withVersion(node('n'));
    const change = await new Promise((resolve) => dump.watch(NODES, resolve, new AbortController().signal));
    expect(change).toEqual({ type: 'LISTED', source: { state: 'ready', items: [node('n')] } });
  });

  it.each([
    ['does not parse', 'a.yaml', toYaml(list([node('a')])).replace('name: a', 'name: "a'), 'partial:'],
    [
      'is cut off',
      'a.yaml',
      toYaml(list([node('a'), node('b')])).replace(/kind: List[^]*/, ''),
      'partial: a',
    ],
    ['misspells the kind', 'a.yaml', toYaml({ ...node('a'), kind: 'node' }), 'partial:'],
    ['is empty', 'nodes.yaml', '', 'partial:'],
  ])('are partial where one in a folder %s', async (_fault, name, text, expected) => {
    const { dump, warnings } = await open(folderOf({ 'cv.yaml': toYaml(clusterVersion()), [name]: text }));
    expect(await summary(dump, NODES)).toBe(expected);
    expect(warnings).toEqual([expect.stringMatching(`${name} .*incomplete: Node`)]);
  });

  it('are not reached through a link', async () => {
    const folder = folderOf({ 'cv.yaml': toYaml(clusterVersion()) });
    const outside = folderOf({ 'n.yaml': toYaml(node('outside')) });
    symlinkSync(outside, join(folder, 'more'));
    symlinkSync(join(outside, 'n.yaml'), join(folder, 'nodes.yaml'));
    const { dump, warnings } = await open(folder);
    expect(await summary(dump, NODES)).toBe('partial:');
    expect(warnings).toEqual([expect.stringContaining('nodes.yaml is a link')]);
  });
});

describe.each([
  ['folder', async (files: Files) => folderOf(files)],
  ['archive', async (files: Files) => fileOf(await tarOf(files), 'dump.tar')],
])('a must-gather %s', (_form, save) => {
  const gather = async (extra: Files = {}) => open(await save({ ...extra, ...mustGather(), ...extra }));

  it('is as of its last timestamp', async () => {
    expect(iso((await gather()).dump.capturedAt)).toBe('2026-03-10T12:00:00.250Z');
  });

  it("does not pass the platform's namespaces off as all", async () => {
    const { dump } = await gather();
    expect(await summary(dump, podsOn('worker-0'))).toBe('partial: etcd-0');
    expect(await summary(dump, ALL_BUDGETS)).toBe('partial:');
    expect(await summary(dump, podsIn('openshift-etcd'))).toBe('ready: etcd-0');
    expect(await summary(dump, { kind: 'PodDisruptionBudget', namespace: 'openshift-etcd' })).toBe('ready:');
    expect(await summary(dump, { kind: 'PodDisruptionBudget', namespace: 'shop' })).toBe('absent:');
  });

  it('parses only the pods that are asked for', async () => {
    const web = {
      ...pod('openshift-dns', 'web', 'worker-10'),
      metadata: { name: 'web', namespace: 'openshift-dns', labels: { app: 'front' } },
    };
    const pods = [pod('openshift-dns', 'a', 'worker-1'), web, pod('openshift-dns', 'broken', 'worker-2')];
    const dns = `${GATHER}/namespaces/openshift-dns`;
    const { dump, warnings } = await gather({
      [`${dns}/core/pods.yaml`]: toYaml(list(pods, 'PodList')).replace(
        'name: broken',
        'name: broken\n    uid: a: b',
      ),
      [`${dns}/pods/broken/broken.yaml`]: 'kind: [',
      [`${dns}/pods/late/late.yaml`]: toYaml(pod('openshift-dns', 'late', 'worker-1')),
    });
    const asked = [
      podsOn('worker-1'),
      podsOn('worker-10'),
      podsIn('openshift-dns', { matchLabels: { app: 'front' } }),
      podsIn('openshift-dns', { matchLabels: { app: 'none' } }),
    ];
    const expected = ['partial: a, late', 'partial: web', 'ready: web', 'ready:'];
    expect(await Promise.all(asked.map((query) => summary(dump, query)))).toEqual(expected);
    expect(warnings).toEqual([]);
    expect(await summary(dump, podsIn('openshift-dns'))).toBe('partial: late');
    expect(warnings).toHaveLength(2);
  });

  it("passes over OLM's copies", async () => {
    const csv = (namespace: string, labels = {}) => ({
      [`${GATHER}/namespaces/${namespace}/operators.coreos.com/clusterserviceversions/${namespace}.yaml`]:
        toYaml({ kind: 'ClusterServiceVersion', metadata: { name: namespace, namespace, labels } }),
    });
    const { dump } = await gather({ ...csv('original'), ...csv('copy', { 'olm.copiedFrom': 'original' }) });
    expect(await summary(dump, { kind: 'ClusterServiceVersion' })).toBe('partial: original');
  });

  it('is completed by the pods of a node, for that node alone, and not by one namespace', async () => {
    const ofNode = await gather({ 'pods.yaml': toYaml(list([pod('shop', 'a'), daemonPod('worker-0')])) });
    expect(await summary(ofNode.dump, podsOn('worker-0'))).toBe('ready: dns-worker-0, etcd-0, a');
    expect(await summary(ofNode.dump, podsOn('worker-1'))).toBe('partial:');
    const ofShop = await gather({ 'shop.yaml': toYaml(list([pod('shop', 'a'), budget('shop', 'web')])) });
    expect(await summary(ofShop.dump, podsOn('worker-0'))).toBe('partial: etcd-0, a');
    expect(await summary(ofShop.dump, ALL_BUDGETS)).toBe('partial: web');
  });

  it('takes a file that was put at its top', async () => {
    const { dump } = await gather({ [`${GATHER}/shop.yaml`]: toYaml(list([budget('shop', 'web')])) });
    expect(await summary(dump, { kind: 'PodDisruptionBudget', namespace: 'shop' })).toBe('ready: web');
  });

  it.each(['prometheus/rules.json', 'alerts.json'])('reads alerts from monitoring/%s', async (path) => {
    const rules = { data: { groups: [{ rules: [{ alerts: [alert('Firing', 'firing')] }] }] } };
    const { dump } = await gather({ [`${GATHER}/monitoring/${path}`]: toJson(rules) });
    expect(await summary(dump, ALERTS)).toBe('ready: alertname=Firing');
  });

  it('does not take an error of Prometheus for no alerts', async () => {
    const { dump } = await gather({
      [`${GATHER}/monitoring/prometheus/rules.json`]: toJson({ status: 'error' }),
    });
    expect(await summary(dump, ALERTS)).toBe('partial:');
  });

  it('leaves out Secrets, unlisted paths and the Insights archive inside it', async () => {
    const planted = toYaml(node('planted'));
    const { dump } = await gather({
      [`${GATHER}/insights-data/old/config/node/planted.json`]: planted,
      [`${GATHER}/nodes/worker-0/node.yaml`]: planted,
      [`${GATHER}/namespaces/openshift-etcd/core/secrets.yaml`]: planted,
    });
    expect(await summary(dump, NODES)).toBe('ready: worker-0, worker-1');
  });

  it('notices an object that is cut off and still parses', async () => {
    const text = `---\n${toYaml(node('worker-1'))}`;
    const { dump, warnings } = await gather({
      [`${GATHER}/cluster-scoped-resources/core/nodes/worker-1.yaml`]: text.slice(
        0,
        text.indexOf('ue\nstatus'),
      ),
    });
    expect(await summary(dump, NODES)).toBe('partial: worker-0');
    expect(warnings).toEqual([expect.stringContaining('worker-1.yaml is cut off')]);
  });

  it('warns of a damaged file once, when it is needed', async () => {
    const { dump, warnings } = await gather({
      [`${GATHER}/namespaces/openshift-dns/core/pods.yaml`]: 'items: [',
    });
    expect(await summary(dump, podsIn('openshift-etcd'))).toBe('ready: etcd-0');
    expect(warnings).toEqual([]);
    expect(await summary(dump, podsIn('openshift-dns'))).toBe('partial:');
    await dump.list(podsOn('worker-0'));
    expect(warnings).toEqual([expect.stringContaining('openshift-dns/core/pods.yaml is not valid YAML')]);
  });
});

it("keeps a must-gather's time when a shell's * names its parts", async () => {
  const root = join(folderOf(mustGather()), GATHER);
  const { dump, warnings } = await open(...readdirSync(root).map((name) => join(root, name)));
  expect(iso(dump.capturedAt)).toBe('2026-03-10T12:00:00.250Z');
  expect(warnings).toEqual([]);
});

it('does not lose a hard link in a tar in silence', async () => {
  const archive = pack();
  archive.entry({ name: 'cv.yaml' }, toYaml(clusterVersion()));
  archive.entry({ name: 'cv.yaml', type: 'link', linkname: 'cv.yaml' });
  archive.entry({ name: 'nodes.yaml', type: 'link', linkname: '.old/nodes.yaml' });
  archive.finalize();
  const { dump, warnings } = await open(fileOf(await buffer(archive)));
  expect(await summary(dump, NODES)).toBe('partial:');
  expect(warnings).toEqual([expect.stringContaining('nodes.yaml is a link')]);
});

describe('an Insights archive', () => {
  const event = { namespace: 'openshift-etcd', type: 'Warning', lastTimestamp: '2026-03-10T11:45:00Z' };
  const files = {
    ...insights(),
    'events/openshift-etcd.json': toJson({ items: [event, { ...event, type: 'Normal' }] }),
    'config/alerts.json': toJson([{ labels: { alertname: 'Firing' }, endsAt: '2027-01-01T00:00:00Z' }]),
  };

  it('has only a selection of pods, budgets and events', async () => {
    const { dump } = await open(folderOf(files));
    expect(await summary(dump, podsIn('openshift-etcd'))).toBe('partial: etcd-0');
    expect(await summary(dump, podsIn('openshift-dns'))).toBe('absent:');
    expect(await summary(dump, ALL_BUDGETS)).toBe('partial: guard');
    expect(await summary(dump, warningsIn('openshift-etcd'))).toBe('partial: insights-0');
    expect(await summary(dump, ALERTS)).toBe('ready: alertname=Firing');
    expect(iso(dump.capturedAt)).toBe('2026-03-10T11:45:00.000Z');
  });

  it('is as of the time in its name', async () => {
    const { dump } = await open(fileOf(await tarOf(files), 'insights-2026-03-10-120102.tar'));
    expect(iso(dump.capturedAt)).toBe('2026-03-10T12:01:02.000Z');
  });
});

describe('a snapshot from the tab', () => {
  const sources = [
    { query: podsOn('worker-0'), state: 'forbidden' },
    { query: podsIn('shop', { matchLabels: { app: 'web' } }), state: 'ready' },
    { query: NODES, state: 'partial' },
  ];
  const updateStatus = { formatVersion: 1, capturedAt: '2026-03-10T12:34:00.000Z', sources };
  const snapshot = { ...list([...OBJECTS, pod('bank', 'a')]), updateStatus };

  it.each([toJson, toYaml])('keeps its time and its states', async (write) => {
    const dump = await openBytes(write(snapshot));
    expect(iso(dump.capturedAt)).toBe(updateStatus.capturedAt);
    const answers = await Promise.all(sources.map(({ query }) => summary(dump, query)));
    expect(answers).toEqual(['forbidden:', 'ready:', 'partial: worker-0, worker-1']);
  });

  it('answers what the tab never asked, and calls it whole only within what was', async () => {
    const saved = [
      { query: ALL_BUDGETS, state: 'ready' },
      { query: podsIn('bank'), state: 'ready' },
      { query: { kind: 'Subscription' }, state: 'absent' },
    ];
    const dump = await openBytes(toJson({ ...snapshot, updateStatus: { ...updateStatus, sources: saved } }));
    expect(await summary(dump, { kind: 'PodDisruptionBudget', namespace: 'shop' })).toBe('ready:');
    expect(await summary(dump, { kind: 'Pod', namespace: 'bank', name: 'gone' })).toBe('absent:');
    expect(await summary(dump, { kind: 'Subscription', namespace: 'shop' })).toBe('absent:');
    expect(await summary(dump, POOLS)).toBe('partial: worker');
    expect(await summary(dump, podsOn('worker-0'))).toBe('partial: a');
    expect(await summary(dump, ADMIN_GATES)).toBe('partial:');
    expect(await summary(dump, { kind: 'MachineHealthCheck' })).toBe('partial:');
  });

  it('lets another file supply what was forbidden', async () => {
    const { dump } = await open(
      fileOf(toJson(snapshot)),
      fileOf(toYaml(list([pod('shop', 'b'), daemonPod('worker-0')]))),
    );
    expect(await summary(dump, podsOn('worker-0'))).toBe('ready: a, dns-worker-0, b');
  });

  it('is refused if its format is newer, or damaged', async () => {
    const changed = (change: object) =>
      openBytes(toJson({ ...snapshot, updateStatus: { ...updateStatus, ...change } }));
    await expect(changed({ formatVersion: 2 })).rejects.toThrow(/snapshot of format 2.*newer update-status/);
    await expect(changed({ sources: [{ query: NODES, state: 'fine' }] })).rejects.toThrow(
      'damaged updateStatus',
    );
  });
});
