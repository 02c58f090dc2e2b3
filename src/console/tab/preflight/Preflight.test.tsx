// @vitest-environment jsdom
import { cleanup, fireEvent, screen } from '@testing-library/react';
import { afterEach, expect, it, vi } from 'vitest';
import { withState } from '../../../assessment/testing/simulated';
import { all, one, showPage } from '../testing/show-page';

vi.mock('@openshift-console/dynamic-plugin-sdk', () => ({}));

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

it('takes a typed version, and refuses what is none', async () => {
  await showPage('idle');
  fireEvent.change(one('target'), { target: { value: 'other' } });
  type('4.22');
  expect(one('readiness').textContent).toContain('Enter a whole version');
  expect(answer()).toBe('The cluster is ready for a patch update');
  type('4.22.1');
  expect(answer()).toBe('The update to 4.22.1 is blocked');
});

it('has no green headline when the next update is blocked, and lists the nodes', async () => {
  await showPage('idle-drains-blocked');
  expect(one('verdict').querySelector('.pf-m-success')).toBeNull();
  expect(one('verdict').querySelector('.pf-m-warning')).not.toBeNull();
  fireEvent.click(one('drains').querySelector('button'));
  expect(one('drains').textContent).toContain('PodDisruptionBudget web will block the drain of worker-');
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
