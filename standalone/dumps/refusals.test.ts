import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { UserError } from '../user-error';
import { clusterVersion, list, mustGather, node, OBJECTS, toJson, toYaml } from './testing/sample-cluster';
import { fileOf, folderOf, open, tarOf, zipOf } from './testing/saved-files';

const YAML = toYaml(list(OBJECTS));
const TABLE = '$ oc get clusterversion\nNAME      VERSION   AVAILABLE\nversion   4.20.1    True\n';
const DESCRIBE =
  'Name:         version\nLabels:       <none>\nKind:         ClusterVersion\nSpec:\n  Channel: a\n';

async function refusal(...paths: string[]) {
  const error = await open(...paths).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).not.toContain('\n');
  return error.message;
}

it.each<[string, string | Buffer, RegExp]>([
  ['a table', TABLE, /is the table output of oc get; .*update-status snapshot/],
  ['a table in UTF-16', Buffer.from(`\ufeff${TABLE}`, 'utf16le'), /is the table output/],
  ['a description', DESCRIBE, /is the output of oc describe.*update-status snapshot/],
  [
    'a description that quotes the object',
    `${DESCRIBE}Annotations:  kubectl.kubernetes.io/last-applied-configuration:\n    ${JSON.stringify(clusterVersion())}\n`,
    /is the output of oc describe/,
  ],
  ['an empty file', '', /is empty; .*update-status snapshot/],
  ['a failed command', 'error: You must be logged in to the server\n', /holds an error of oc.*logged in/],
  ['a renamed ClusterVersion', YAML.replace('name: version', 'name: v'), /No ClusterVersion named "version"/],
  ['prose', 'Dear support,\n', /holds no Kubernetes objects/],
  ['no ClusterVersion', toYaml(node('n')), /^No ClusterVersion in .*update-status snapshot/],
  [
    'bad YAML',
    `$ oc get\n${YAML.replace('  kind:', '    kind:')}`,
    /is not valid YAML at line 5: bad indentation/,
  ],
  [
    'a wrapped line',
    YAML.replace('stable-4.20', 'stab\nle 4.20'),
    /is not valid YAML at line.*wrapped.*update-status snapshot/,
  ],
  [
    'wrapped JSON',
    toJson(list(OBJECTS)).replace('sha256', 'sha\n256'),
    /JSON at line \d+: a line is broken.*update-status snapshot/,
  ],
  ['a part of a split zip', 'PK\x07\x08PK\x03\x04', /in several parts; unpack it/],
  ['cut-off YAML', YAML.slice(0, YAML.indexOf('  kind: Node')), /is cut off/],
  ['cut-off JSON', toJson(list(OBJECTS)).slice(0, 900), /is not valid JSON at line \d+: it is cut off/],
  [
    'two clusters',
    toJson([clusterVersion('a'), clusterVersion('b')]),
    /holds two different clusters \(a and b\)/,
  ],
  ['an xz archive', Buffer.from('\xfd7zXZ\0', 'latin1'), /is packed with xz; unpack it/],
])('names the file and the cause for %s', async (_input, content, cause) => {
  const path = fileOf(content);
  const message = await refusal(path);
  expect(message).toContain(path);
  expect(message).toMatch(cause);
});

it('refuses an archive that is cut off anywhere', async () => {
  const tar = await tarOf(mustGather());
  const [gzip, zip] = [gzipSync(tar), await zipOf(mustGather())];
  const cuts = [1024, 1100, 100_000, -1024].map((end) => tar.subarray(0, end));
  for (const cut of [
    ...cuts,
    gzip.subarray(0, 40),
    gzip.subarray(0, -300),
    gzip.subarray(0, -4),
    zip.subarray(0, -30),
  ])
    expect(await refusal(fileOf(cut, 'dump'))).toMatch(/dump is a cut-off archive/);
});

it('refuses a missing path', async () => {
  expect(await refusal(`${folderOf({})}/gone`)).toMatch(/gone does not exist$/);
});

it('names both files of two clusters', async () => {
  const folder = folderOf({ 'a.yaml': toYaml(clusterVersion('a')), 'b.yaml': toYaml(clusterVersion('b')) });
  expect(await refusal(folder)).toMatch(/a\.yaml and .*b\.yaml are from two different clusters/);
});

it('finds the likeliest cause in a folder without a ClusterVersion', async () => {
  expect(await refusal(folderOf({ notes: 'hello', 'cv.txt': TABLE }))).toMatch(/cv\.txt is the table output/);
  expect(await refusal(folderOf({ 'cv.yaml': '', 'n.yaml': toYaml(node('n')) }))).toMatch(
    /cv\.yaml is empty/,
  );
  expect(await refusal(folderOf({ 'a/dump.tgz': 'x' }))).toMatch(/name .*dump\.tgz itself/);
  expect(await refusal(folderOf({}))).toMatch(/^No ClusterVersion/);
});

it('gives advice on an inner archive that can be followed', async () => {
  expect(await refusal(fileOf(await zipOf({ 'case/dump.tar.gz': 'x' })))).toMatch(
    /unpack the outer one and name case\/dump\.tar\.gz$/,
  );
  const gather = {
    'cluster-scoped-resources/core/nodes/n.yaml': toYaml(node('n')),
    'insights-data/old.tar.gz': 'x',
  };
  expect(await refusal(folderOf(gather))).toMatch(/save a dump with/);
});

it('does not call a zip damaged for its method of compression', async () => {
  const zip = await zipOf({ 'cv.yaml': YAML });
  const deflate64 = 9;
  zip.writeUInt16LE(deflate64, zip.lastIndexOf('PK\x01\x02') + 10);
  expect(await refusal(fileOf(zip))).toMatch(/cv\.yaml is not compressed with plain Deflate; unpack/);
});

it('refuses a damaged file that is named beside a good one, but not notes', async () => {
  expect(await refusal(fileOf(YAML), fileOf(TABLE, 'co.txt'))).toMatch(/co\.txt is the table output/);
  const { warnings } = await open(fileOf(YAML), fileOf('Dear support', 'notes.txt'));
  expect(warnings).toEqual([expect.stringMatching(/notes\.txt .* is left out/)]);
});
