// @vitest-environment jsdom
import { cleanup, render, waitFor } from '@testing-library/react';
import * as React from 'react';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { useBrowserTab } from './useBrowserTab';

vi.mock('react-i18next', () => {
  const translation = { t: (text) => text, i18n: { language: 'en' } };
  return { useTranslation: () => translation };
});

function Page({ verdict, isOutdated = false }) {
  const stage = verdict === 'idle' ? 'none' : 'operators';
  const outcome = verdict === 'idle' ? { state: 'finished' } : undefined;
  useBrowserTab({ verdict, stage, outcome, percent: 62, findings: [] }, isOutdated);
  return null;
}

const icon = () => document.querySelector('link').getAttribute('href');

beforeEach(() => {
  document.head.innerHTML = '<title>Cluster Settings</title><link rel="icon" href="/own.png">';
});
afterEach(cleanup);

it('leaves an idle cluster alone, follows the update, and puts all back', () => {
  const { rerender, unmount } = render(<Page verdict="idle" />);
  const shown = [[document.title, icon()]];
  for (const props of [
    { verdict: 'progressing' },
    { verdict: 'stuck' },
    { verdict: 'stuck', isOutdated: true },
    { verdict: 'idle' },
  ]) {
    rerender(<Page {...props} />);
    shown.push([document.title, icon()]);
  }
  expect(shown.map(([title]) => title.replace('Cluster Settings', ''))).toEqual([
    '',
    '62% · ',
    'Stuck · ',
    'Out of date · ',
    'Finished · ',
  ]);
  expect(new Set(shown.map(([, href]) => href)).size).toBe(5);
  unmount();
  expect([document.title, icon()]).toEqual(['Cluster Settings', '/own.png']);
});

it('keeps the state in a title that the console writes anew, and leaves that title behind', async () => {
  const { unmount } = render(<Page verdict="stuck" />);
  document.title = 'Nodes';
  await waitFor(() => expect(document.title).toBe('Stuck · Nodes'));
  unmount();
  expect(document.title).toBe('Nodes');
});
