import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { assess } from '../../src/assessment/assess';
import { textReport } from '../../src/report/text-report';
import { toReport } from '../../src/report/update-report';
import { english } from '../english';
import { gather } from '../gather';
import { UserError } from '../user-error';
import { list, mustGather, OBJECTS, toJson, toYaml } from './testing/sample-cluster';
import { mainSources, openBytes, tarOf, zipOf } from './testing/saved-files';

const RUNS = { seed: 20260310, numRuns: 400 };

/** Any input must give either a report or a one-line error. */
async function expectReportOrRefusal(content: string | Buffer) {
  const dump = await openBytes(content).catch((error) => {
    if (!(error instanceof UserError)) throw error;
    expect(error.message).toContain('standard input');
  });
  if (!dump) return;
  const assessment = assess(await gather(dump, dump.capturedAt), dump.capturedAt, english);
  expect(toReport(assessment).formatVersion).toBe(1);
  expect(textReport(assessment, english)).not.toContain('[object Object]');
}

const splice = fc.record({
  at: fc.nat(),
  drop: fc.oneof(fc.nat(3), fc.nat(3000)),
  put: fc.uint8Array({ maxLength: 3 }),
});

it.each<[string, () => Promise<Buffer> | Buffer]>([
  ['YAML', () => Buffer.from(toYaml(list(OBJECTS)))],
  ['JSON', () => Buffer.from(toJson(list(OBJECTS)))],
  ['tar', () => tarOf(withoutLogs())],
  ['tar.gz', async () => gzipSync(await tarOf(mustGather()))],
  ['zip', () => zipOf(mustGather())],
])('survives damage to the bytes of %s', async (_form, make) => {
  const clean = await make();
  await fc.assert(
    fc.asyncProperty(fc.array(splice, { minLength: 1, maxLength: 3 }), fc.boolean(), (splices, inPlace) => {
      const damaged = splices.reduce((bytes, { at, drop, put }) => {
        const start = at % (bytes.length + 1);
        return Buffer.concat([
          bytes.subarray(0, start),
          put,
          bytes.subarray(start + (inPlace ? put.length : drop)),
        ]);
      }, clean);
      return expectReportOrRefusal(damaged);
    }),
    RUNS,
  );
});

const withoutLogs = () =>
  Object.fromEntries(Object.entries(mustGather()).filter(([path]) => !path.endsWith('.log')));

function slots(value: unknown): [Record<string, unknown>, string][] {
  if (typeof value !== 'object' || value === null) return [];
  const parent = value as Record<string, unknown>;
  return Object.keys(parent).flatMap(
    (key) => [[parent, key], ...slots(parent[key])] as ReturnType<typeof slots>,
  );
}

it('survives any value in any field', async () => {
  const odd = fc.constantFrom(null, '', 'constructor', -1, true, [], {}, [null], [{}], [[]], { toString: 1 });
  const edit = fc.tuple(fc.nat(), fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })));
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 20 }), (edits) => {
      const document = structuredClone(list(OBJECTS));
      const all = slots(document);
      for (const [at, value] of edits) {
        const [parent, key] = all[at % all.length];
        parent[key] = value;
      }
      return expectReportOrRefusal(JSON.stringify(document));
    }),
    RUNS,
  );
});

it('answers the same in any order of files', async () => {
  const files = Object.entries(withoutLogs());
  const answers = async (entries: typeof files) =>
    mainSources(await openBytes(await tarOf(Object.fromEntries(entries))));
  const expected = await answers(files);
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(files, { minLength: files.length }), async (shuffled) => {
      expect(await answers(shuffled)).toEqual(expected);
    }),
    { ...RUNS, numRuns: 30 },
  );
});
