import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hostileText, PARSERS } from './testing/parsers';

describe.each(PARSERS)('$name', ({ parse, pieces }) => {
  it('takes any mix of its own words and noise', () => {
    const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 4 })), {
      maxLength: 30,
    });
    const property = fc.property(text, (parts) => {
      expect(() => parse(parts.join(''))).not.toThrow();
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('gets through 1 MB of repetition, and returns no long list', () => {
    for (const text of hostileText(pieces, 1_000_000)) {
      const result = parse(text);
      expect(Array.isArray(result) ? result.length : 0).toBeLessThanOrEqual(100);
    }
  });
});
