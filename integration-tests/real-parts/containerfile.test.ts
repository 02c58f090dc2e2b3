import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ROOT } from './parts/paths';
import { run } from './parts/programs';

const stages = readFileSync(`${ROOT}/Containerfile`, 'utf8')
  .split(/^(?=FROM )/m)
  .slice(1);

it('passes the linter', async () => {
  expect(await run('npx', ['--no', 'dockerfile-utils', 'lint', 'Containerfile'])).toMatchObject({
    code: 0,
    stdout: '',
  });
});

it('pins its bases, and runs nothing on the target architecture', () => {
  expect(stages).toHaveLength(2);
  expect(stages[0]).toMatch(/^FROM --platform=\$BUILDPLATFORM \S+:\d{10} /);
  expect(stages[1]).toMatch(/^FROM \S+:\d{10}\n/);
  expect(stages[1]).not.toMatch(/^RUN /m);
});
