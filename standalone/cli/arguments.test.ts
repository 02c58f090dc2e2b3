import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { parseCommand } from './arguments';

const parse = (line: string, from?: string) => parseCommand(line.split(' ').filter(Boolean), from);

it.each([
  ['report a - --json', { input: { type: 'dump', paths: ['a', '-'] }, format: 'json' }],
  ['report --markdown -- --odd', { input: { paths: ['--odd'] }, format: 'markdown' }],
  ['report a --now 2026-03-10T13:00+01:00', { now: Date.parse('2026-03-10T12:00:00Z'), format: 'text' }],
  ['report --context prod', { input: { type: 'cluster', context: 'prod' } }],
  ['preview', { input: { type: 'simulator' }, host: '127.0.0.1', port: 9000 }],
  ['preview --scenario=idle --port 0 --host ::1', { input: { scenario: 'idle' }, host: '::1', port: 0 }],
  ['report --help', { name: 'print', text: expect.stringContaining('--markdown') }],
  ['preview -v', { name: 'print', text: expect.stringMatching(/^\d+\./) }],
  ['help', { name: 'print', text: expect.stringContaining('Examples') }],
  ['--json --context prod report', { input: { context: 'prod' }, format: 'json' }],
  ['wait', { input: { type: 'cluster' }, until: 'done', timeout: 4 * 3_600_000 }],
  ['wait --until control-plane --timeout 1h30m', { until: 'control-plane', timeout: 90 * 60_000 }],
])('understands %s', (line, command) => {
  expect(parse(line)).toMatchObject(command);
});

it('finds relative paths from where npm was run', () => {
  expect(parse('report a /b -', '/case')).toMatchObject({
    input: { paths: [resolve('/case/a'), resolve('/b'), '-'] },
  });
  expect(parse('report --kubeconfig k', '/case')).toMatchObject({
    input: { kubeconfig: resolve('/case/k') },
  });
});

it.each([
  ['', 'Name a command'],
  ['dump.yaml', "Unknown command 'dump.yaml'"],
  ['report', 'Give the path of a dump'],
  ['report a --jsno', "Unknown option '--jsno'"],
  ['report a --json=no', "Unknown option '--json=no'"],
  ['report a --now --json', "argument '--json' is invalid"],
  ['report a --port 1', "Unknown option '--port'"],
  ['report a --cluster', 'not both'],
  ['report a --json --markdown', 'not both'],
  ['report a --now 2026-03-10T12:00:00', 'a zone'],
  ['report a --now 2026-02-30T12:00:00Z', 'a zone'],
  ['report a --now 1', 'a zone'],
  ['report --kubeconfig=', 'It is empty'],
  ['preview --host=', 'It is empty'],
  ['wait dump.yaml', 'Too many arguments'],
  ['wait --until workers', 'control-plane, done'],
  ['wait --timeout 30', 'a duration'],
  ['wait --timeout 1.2.3h', 'a duration'],
  ['wait --timeout 9999h', 'up to 500h'],
  ['preview --port 70000', 'up to 65535'],
  ['preview a --scenario idle', 'is for the simulator'],
  ['preview --now 2026-03-10T12:00:00Z', 'only with a dump'],
])('refuses "%s"', (line, cause) => {
  expect(() => parse(line)).toThrow(cause);
});
