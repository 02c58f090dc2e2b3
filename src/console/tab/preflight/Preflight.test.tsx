// @vitest-environment jsdom
import { cleanup, fireEvent, screen } from '@testing-library/react';
import { afterEach, expect, it, vi } from 'vitest';
import { withState } from '../../../assessment/testing/simulated';
import { all, one, showPage } from '../testing/show-page';

vi.mock('@openshift-console/dynamic-plugin-sdk', () => ({}));

Element.prototype.scrollTo = vi.fn();
afterEach(cleanup);

const answer = () => one('readiness-state').textContent;

function type(version: string) {
  fireEvent.change(one('typed-target'), { target: { value: version } });
  fireEvent.click(screen.getByRole('button', { name: 'Check' }));
}

it('answers for the target in the URL, with the durations and every check', async () => {
  await showPage('idle', { query: 'to=4.21.3' });
  expect(answer()).toBe('The cluster is ready to update to 4.21.3');
  expect(one('readiness').textContent).toMatch(/Control planeabout .*MachineConfigPool workerabout /);
  fireEvent.click(one('other-checks').querySelector('button'));
  expect(new Set(all('check').map(({ dataset }) => dataset.state))).toEqual(
    new Set(['passed', 'not-applicable']),
  );
});

it('takes a typed target, and gives no answer to what is none', async () => {
  await showPage('idle');
  fireEvent.change(one('target'), { target: { value: 'other' } });
  const field = one('typed-target');
  type('latest');
  expect(one('readiness').textContent).toContain('Enter a version such as');
  expect(one('readiness-state')).toBeUndefined();
  type('4.21');
  expect(answer()).toBe('The cluster is ready to update to 4.21.3');
  type('4.22');
  expect(answer()).toBe('The update to 4.22 is blocked');
  expect(all('readiness-blocking').at(-1).textContent).toMatch(/^Update 2 of 2: 4.21.3 → 4.22.*Resume/);
  // The same element, so that it keeps the focus.
  expect(one('typed-target')).toBe(field);
});

it.each([
  ['4h', 'The update fits in 4 hours'],
  ['30m', 'The update does not fit in 30 minutes'],
  ['soon', 'Enter a duration such as'],
])('answers for the window %s in the URL', async (window, words) => {
  await showPage('idle', { query: `window=${window}` });
  expect(one('readiness').textContent).toContain(words);
});

it('has no green headline when the next update is blocked, and shows every blocker by namespace', async () => {
  await showPage('idle-drains-blocked');
  expect(one('verdict').querySelector('.pf-m-success')).toBeNull();
  expect(one('verdict').querySelector('.pf-m-warning')).not.toBeNull();
  expect(one('readiness-summary').textContent).toBe('Blockers: 4. Namespaces affected: 4.');
  expect(all('finding', one('readiness-blocking'))).toHaveLength(4);
  expect(Array.from(one('readiness-blocking').querySelectorAll('h4'), (one) => one.textContent)).toEqual(
    ['catalog', 'lab', 'machines', 'messaging'].map((name) => `Namespace ${name}`),
  );
});

function notUpgradeable(source, { kind }) {
  if (kind !== 'ClusterOperator') return source;
  const items = structuredClone(source.items);
  const { conditions } = items.find(({ metadata }) => metadata.name === 'etcd').status;
  conditions.find(({ type }) => type === 'Upgradeable').status = 'False';
  return { ...source, items };
}

it.each([
  ['idle-drains-blocked', 'Node'],
  ['idle-not-ready', 'Node'],
  ['idle', 'ClusterOperator', notUpgradeable],
])('repeats each finding of %s in the drawer of its %s', async (id, kind, tamper = undefined) => {
  await showPage(id, { tamper });
  for (const fold of one('readiness').querySelectorAll('.pf-v6-c-alert__toggle button'))
    fireEvent.click(fold);
  const links = one('readiness').querySelectorAll(`[data-kind="${kind}"] a`);
  expect(links.length).toBeGreaterThan(0);
  for (const link of links) {
    const title = link.closest('[data-test="finding"]').querySelector('.pf-v6-c-alert__title').lastChild;
    fireEvent.click(link);
    expect(one('drawer').textContent).toContain(title.textContent);
    expect(one('drawer').textContent).not.toContain('PhaseDone');
  }
});

it("copies one namespace's part, and nothing of the others", async () => {
  const writeText = vi.fn(async (_text: string) => undefined);
  Object.defineProperty(navigator, 'clipboard', { value: { writeText }, configurable: true });
  await showPage('idle-drains-blocked');
  fireEvent.click(screen.getByRole('button', { name: 'Copy the findings of namespace lab' }));
  await screen.findByText('Copied');
  const [[text]] = writeText.mock.calls;
  expect(text).toContain('oc -n lab get pod/notebook');
  expect(text).not.toMatch(/catalog|messaging|billing-db/);
});

it('says which check was not made, and why', async () => {
  await showPage('idle', { tamper: withState('Alert', 'forbidden') });
  expect(one('readiness-state').dataset.state).toBe('incomplete');
  expect(all('check').map(({ textContent }) => textContent)).toEqual([
    'Not checkedAlertsYou do not have permission to read Alert objects.',
  ]);
});

it('does not say ready on old data', async () => {
  await showPage('idle', { outage: { cause: 'unreachable', ageMs: 600_000 } });
  expect(one('readiness-state').dataset.state).toBe('incomplete');
});
