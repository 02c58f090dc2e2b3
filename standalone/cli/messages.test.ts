import { expect, it } from 'vitest';
import { Messages } from './messages';

function setUp(isTTY: boolean) {
  const written: string[] = [];
  const clock = { now: 0 };
  const messages = new Messages({ isTTY, write: (text) => written.push(text) }, () => clock.now);
  return { written, clock, messages };
}

it('shows the progress of long work on a terminal, and clears it for a message', () => {
  const { written, clock, messages } = setUp(true);
  messages.progress({ entries: 1, bytes: 0 });
  clock.now = 1500;
  messages.progress({ entries: 1200, bytes: 2 ** 31 });
  messages.progress({ entries: 1201, bytes: 2 ** 31 });
  messages.error('failed');
  expect(written).toEqual(['\r\x1b[KReading: 1,200 files, 2 GiB', '\r\x1b[K', 'failed\n']);
});

it('shows no progress in a pipe', () => {
  const { written, clock, messages } = setUp(false);
  clock.now = 60_000;
  messages.progress({ entries: 1, bytes: 1 });
  expect(written).toEqual([]);
});

it('stops listing warnings after twenty', () => {
  const { written, messages } = setUp(false);
  for (let file = 0; file < 50; file++) messages.warning(`file ${file}`);
  expect(written.slice(19)).toEqual([
    'Warning: file 19\n',
    expect.stringContaining('more files are damaged'),
  ]);
});
