import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { atMasters, atOperator } from './testing/clusters';
import { judge } from './testing/judge';

it('has a test for each rule, named by its id', () => {
  const files = readdirSync(join(__dirname, 'rules'), { recursive: true, encoding: 'utf8' });
  const tested = files.filter((file) => file.endsWith('.test.ts')).map((file) => basename(file, '.test.ts'));
  expect(RULES.map(({ id }) => id).sort()).toEqual(tested.sort());
});

it('keeps hostile text from the cluster as it is', async () => {
  const message = '{{name}} $t(key) <b>$(reboot)</b>';
  const { detail, commands } = await judge(
    atOperator('dns', 40).operatorSays('dns', 'Degraded=True', { minutes: 40, message }),
  );
  expect(detail).toContain(message);
  expect(commands?.join()).not.toContain('reboot');
});

it('orders independent causes by gravity, then deepest first', async () => {
  const cluster = atMasters(30)
    .operatorSays('insights', 'Degraded=True', { minutes: 25, message: 'bad token' })
    .operatorSays('image-registry', 'Available=False', { minutes: 25, message: 'bucket is gone' })
    .failed('worker-0', 'content mismatch for file "/etc/hosts"', 25)
    .rebooting('master-0', 5);
  expect((await judge(cluster)).problems).toEqual([
    'node-file-changed',
    'operator-unavailable',
    'operator-degraded',
  ]);
});
