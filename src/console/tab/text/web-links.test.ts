import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { withWebLinks } from './ClusterText';

const MEGABYTE = 1_000_000;
const links = (text: string) => withWebLinks(text).flatMap(({ href }) => href ?? []);
const joined = (text: string) =>
  withWebLinks(text)
    .map((run) => run.text)
    .join('');

describe('withWebLinks', () => {
  it('leaves the punctuation around an address out of it', () => {
    expect(withWebLinks('See (https://example.com/a?b=1).')).toEqual([
      { text: 'See (' },
      { text: 'https://example.com/a?b=1', href: 'https://example.com/a?b=1' },
      { text: ').' },
    ]);
  });

  it.each([
    'javascript:void(0)',
    'data:text/html,x',
    'ftp://example.com',
    '//example.com',
    'xhttp://example.com',
    'https://...',
    'https://[',
  ])('makes no link of %s', (text) => expect(withWebLinks(text)).toEqual([{ text }]));

  it.each(['"', '<', '\n', '\u001b', '\u202e', '。', '）'])('ends an address at %j', (end) => {
    expect(links(`http://example.com/a${end}b`)).toEqual(['http://example.com/a']);
  });

  it('loses no text, and links only web addresses', () => {
    const piece = fc.oneof(
      fc.constantFrom('https://', 'http://a.b', 'javascript:', ' ', ').'),
      fc.string({ unit: 'binary' }),
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const text = pieces.join('');
        expect(joined(text)).toBe(text);
        for (const href of links(text)) expect(href).toMatch(/^https?:\/\//);
      }),
      { seed: 1 },
    );
  });

  it.each(['https://', 'https://[ ', 'https://a.b ', `https://a${'.'.repeat(5000)}`])(
    'parses only the first addresses in a megabyte of repeats (%#)',
    (unit) => {
      const text = unit.repeat(Math.ceil(MEGABYTE / unit.length));
      let parsed = 0;
      vi.stubGlobal(
        'URL',
        class extends URL {
          constructor(address: string) {
            parsed += address.length;
            super(address);
          }
        },
      );
      const runs = withWebLinks(text);
      vi.unstubAllGlobals();
      expect(parsed).toBeGreaterThan(0);
      expect(parsed).toBeLessThan(MEGABYTE / 20);
      expect(runs.length).toBeLessThanOrEqual(41);
      expect(runs.map((run) => run.text).join('') === text).toBe(true);
    },
  );
});
