import { expect, it } from 'vitest';
import { eventTime } from './conditions';

it('dates a repeating event by its last occurrence', () => {
  const event = {
    metadata: { name: 'a' },
    lastTimestamp: null,
    eventTime: '2026-03-10T10:00:00.000000Z',
    series: { count: 9, lastObservedTime: '2026-03-10T11:00:00.000000Z' },
  };
  expect(eventTime(event)).toBe(Date.parse('2026-03-10T11:00:00Z'));
});
