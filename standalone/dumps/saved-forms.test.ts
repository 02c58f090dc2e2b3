import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import yaml from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { insights, list, mustGather, OBJECTS, toJson, toYaml, withoutKind } from './testing/sample-cluster';
import {
  fileOf,
  type Files,
  folderOf,
  mainSources,
  open,
  openBytes,
  tarOf,
  zipOf,
} from './testing/saved-files';

const YAML = toYaml(list(OBJECTS));
const JSON_TEXT = toJson(list(OBJECTS));
const PROMPT = '[admin@bastion ~]$ oc get all -o yaml\n';
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const [version, dns, etcd, node0, node1, pool, ...operators] = OBJECTS;
const CLEAN = [[version], [dns, etcd, ...operators], [node0, node1], [pool]].map((items) => ({
  state: 'ready',
  items,
}));

const renamed = (files: Files, name: (path: string) => string): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [name(path), text]));

async function expectClean(...paths: string[]) {
  const { dump, warnings } = await open(...paths);
  expect(await mainSources(dump)).toEqual(CLEAN);
  expect(warnings).toEqual([]);
}

describe.each([
  ['YAML', YAML],
  ['JSON', JSON_TEXT],
])('%s', (_syntax, text) => {
  it.each<[string, string | Buffer]>([
    ['as oc writes it', text],
    ['with a byte-order mark', `\ufeff${text}`],
    ['with CRLF', text.replaceAll('\n', '\r\n')],
    ['with CR', text.replaceAll('\n', '\r')],
    ['from PowerShell', utf16(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['in big-endian UTF-16', utf16(`\ufeff${text}`).swap16()],
    ['between prompts', `${PROMPT}${text}[admin@bastion ~]$ `],
    ['above a prompt that starts with a space', `${text} admin@bastion  ~/case \n`],
    ['above a prompt of two lines', `${text}~/case on main\n  ❯ \n`],
    ['above the output of another command', `${text}[admin@bastion ~]$ ls -R\nlogs:\n`],
    ['above an error of the shell', `${text}bash: pbcopy: command not found\n`],
    ['above a signature', `${text}\nThanks,\n  Ann\n- Support\n`],
    ['below a coloured prompt', `\x1b[01;32madmin\x1b[00m:~$ oc get\n\x1b[?2004l${text}`],
    ['below warnings', `Warning: v1 is deprecated\nW0310 11:00:00.1 1 x.go:1] {slow}\n${text}`],
    ['above an error', `${text}error: the server doesn't have a resource type "mcn"\n`],
    ['in a Markdown fence', `\`\`\`\n${text}\`\`\`\n`],
    ['indented', text.replace(/^(?=.)/gm, '    ')],
    ['pasted from a web page', text.replaceAll(' ', '\u00a0')],
    ['with local times', text.replaceAll('T11:00:00Z', 'T16:30:00+05:30')],
    ['twice', text + text],
    ['compressed', gzipSync(text)],
    ['compressed twice', gzipSync(gzipSync(text))],
  ])('reads it %s', (_form, content) => expectClean(fileOf(content)));

  it.each<[string, Buffer]>([
    ['in UTF-16 without a mark', utf16(text)],
    ['in big-endian UTF-16 without a mark', utf16(text).swap16()],
    ['in UTF-16 after UTF-8', Buffer.concat([Buffer.from(toYaml(dns)), utf16(`\ufeff${text}`)])],
    ['in Windows-1252', Buffer.from(text, 'latin1')],
  ])('reads it %s, but for accented letters', async (_form, content) => {
    const marked = JSON.parse(JSON.stringify(CLEAN).replace('é', '\ufffd'));
    expect(await mainSources(await openBytes(content))).toEqual(marked);
  });

  it.each(['notes.md', '.old/nodes.yaml', '.nodes.yaml'])('says that it leaves out %s', async (name) => {
    const { dump, warnings } = await open(folderOf({ 'cv.yaml': toYaml(version), [name]: text }));
    expect((await dump.list({ kind: 'Node' })).state).toBe('absent');
    expect(warnings).toEqual([expect.stringMatching(`${name} holds objects, but .* is left out`)]);
  });

  it.each([
    'DUMP.YML',
    'external-secrets.json',
    'secrets/a.yaml',
    'timestamp',
    'out.txt',
    'no extension',
    'cluster.log',
  ])('finds it in a folder as %s', (name) => expectClean(folderOf({ [`a/b ü/${name}`]: text })));
});

it.each([
  ['several YAML documents', OBJECTS.map(toYaml).join('---\n')],
  ['YAML appended with >>', OBJECTS.map(toYaml).join('')],
  [
    'a session of several commands',
    OBJECTS.map((object, i) => PROMPT + (i % 2 ? toYaml : toJson)(object)).join(''),
  ],
  [
    'YAML indented by one space',
    OBJECTS.map((object) => yaml.dump(object, { indent: 1, flowLevel: 2 })).join('---\n'),
  ],
  ['JSON lines', OBJECTS.map((object) => JSON.stringify(object)).join('\n')],
  ['JSON with nothing between', OBJECTS.map((object) => JSON.stringify(object)).join('')],
  ['a bare JSON array', toJson(OBJECTS)],
  ['a bare YAML sequence', toYaml(OBJECTS)],
  ['JSON with a trailing comma', JSON_TEXT.replace('"resourceVersion": ""', '$&,')],
  ['YAML without quotes', YAML.replace(/'(True|False|4\.20|\d+|2026-[^']+)'/g, '$1')],
  ['statuses that became booleans', JSON_TEXT.replaceAll('"True"', 'true').replaceAll('"False"', 'false')],
  ["Python's timestamps", YAML.replace(/'(2026-..-..)T(.{8})Z'/g, '$1 $2+00:00')],
  ['YAML with anchors and tags', YAML.replace('name: version', 'name: &n !!str version') + 'extra: *n\n'],
  [
    'typed lists whose items have no kind',
    OBJECTS.map((object) =>
      toJson(list([withoutKind(object)], `${object.kind}List`, object.apiVersion)),
    ).join(''),
  ],
])('reads %s', (_form, content) => expectClean(fileOf(content)));

it('passes over stray files', () =>
  expectClean(
    folderOf({
      'cluster.yaml': YAML,
      'notes.txt': 'status: waiting for: the customer\n  kind: of urgent: yes\n',
      'notes.md': '# Notes\n',
      '.git/old.yaml': toYaml({ ...node0, metadata: { name: 'old' } }),
      'applied.txt': 'They ran:\n\nkind: MachineConfigPool\nmetadata:\n  name: infra\n',
      'mail.eml': 'They ran:\n\nkind: MachineConfigPool\nspec: [snip\n',
      'nodes.txt': 'NAME   STATUS\nworker-0   Ready\n',
      empty: '',
      '._cluster.yaml': Buffer.from([0, 5, 22, 7]),
      'screenshot.png': Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0xff]),
      'package.json': '{"name": "x"}',
      'route.yaml': toYaml({
        apiVersion: 'config.openshift.io/v1',
        kind: 'Node',
        metadata: { name: 'cluster' },
      }),
    }),
  ));

it('joins several paths', () => expectClean(...OBJECTS.map((object) => fileOf(toYaml(object)))));

it('does not take a folder named config for an Insights archive', () =>
  expectClean(
    folderOf({ 'config/version.json': toJson(version), 'config/rest.json': toJson(OBJECTS.slice(1)) }),
  ));

describe.each([
  ['a must-gather', mustGather()],
  ['an Insights archive', insights()],
  ['plain files', { 'cluster.yaml': YAML }],
])('%s', (_layout, files) => {
  const deeper = renamed(files, (path) => `case 1/é/${path}`);
  const dotted = renamed(files, (path) => `./${path}`);

  it('reads as a folder', () => expectClean(folderOf(files)));
  it('reads at any depth', () => expectClean(folderOf(deeper)));
  it('reads as .tar', async () => expectClean(fileOf(await tarOf(dotted), 'dump.tar')));
  it('reads as .tgz', async () => expectClean(fileOf(gzipSync(await tarOf(deeper)), 'DUMP.TGZ')));
  it('reads as .zip', async () => expectClean(fileOf(await zipOf(deeper), 'misnamed.tar.gz')));
  it.each(['../', '/tmp/', 'C:\\'])('reads as a .zip whose names start with %s', async (start) => {
    // yazl refuses to write such names, so a stand-in of the same length is replaced.
    const standIn = '§'.padEnd(start.length - 1, '_');
    const zip = await zipOf(renamed(files, (path) => standIn + path));
    const [from, to] = [Buffer.from(standIn).toString('latin1'), start];
    const first = [...new Set(Object.keys(files).map((path) => path.slice(0, 6)))];
    const patched = first.reduce(
      (bytes, name) => bytes.replaceAll(from + name, to + name),
      zip.toString('latin1'),
    );
    await expectClean(fileOf(Buffer.from(patched, 'latin1')));
  });
  it('reads with each file compressed', async () => {
    const packed = Object.fromEntries(
      Object.entries(files).map(([path, text]) => [`${path}.gz`, gzipSync(text)]),
    );
    // Each is left half read, which must not upset the reading of the next.
    const journal = gzipSync(randomBytes(1_000_000));
    const all = { ...Object.fromEntries([1, 2, 3, 4].map((n) => [`journal-${n}.gz`, journal])), ...packed };
    await expectClean(folderOf(all));
    await expectClean(fileOf(await tarOf(all)));
    await expectClean(fileOf(await zipOf(all)));
  });
  it('reads with files that are only named .gz', () =>
    expectClean(folderOf(renamed(files, (path) => `${path}.gz`))));
  it('reads from standard input', async () => {
    for (const archive of [gzipSync(await tarOf(files)), await zipOf(files)])
      expect(await mainSources(await openBytes(archive))).toEqual(CLEAN);
  });
});

it('reads a folder one step inside a dump', () => expectClean(join(folderOf(insights()), 'config')));

it.each([toYaml, toJson])(
  'keeps the quotes of a maxUnavailable, on which the controller fails',
  async (write) => {
    const quoted = { ...pool, spec: { maxUnavailable: '2' } };
    const { dump } = await open(fileOf(write(list([version, quoted]))));
    expect((await mainSources(dump))[3]!.items).toEqual([quoted]);
  },
);
