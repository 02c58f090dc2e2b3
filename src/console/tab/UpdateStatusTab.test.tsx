// @vitest-environment jsdom
// One file, since loading PatternFly costs more than all of its tests.
import { consoleFetch } from '@openshift-console/dynamic-plugin-sdk';
import { cleanup, fireEvent, render, screen, waitFor, within } from '@testing-library/react';
import i18next from 'i18next';
import * as React from 'react';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import french from '../../../locales/fr/plugin__update-status-plugin.json';
import { withState } from '../../assessment/testing/simulated';
import { Steps } from './findings/Findings';
import { SectionBoundary } from './notices';
import { all, names, one, showPage } from './testing/show-page';
import { useKeptFocus } from './useKeptFocus';
import { useTranslate } from './useTranslate';

vi.mock('@openshift-console/dynamic-plugin-sdk', () => ({ consoleFetch: vi.fn() }));
// PatternFly's modules require their style sheets, which Node cannot load.
await vi.hoisted(async () => {
  const { createRequire } = await import('node:module');
  createRequire(`${process.cwd()}/`).extensions['.css'] = () => undefined;
});

beforeEach(() => {
  Element.prototype.scrollTo = vi.fn();
  Element.prototype.scrollIntoView = vi.fn();
  consoleFetch.mockReset();
  localStorage.clear();
});
afterEach(cleanup);

const text = (testId, name) => one(testId, name)?.textContent;
const click = (label, inside = document.body) => fireEvent.click(within(inside).getByText(label));

describe('a blocked drain', () => {
  it('shows in the summary, under Now, and on the timeline, the pool and its map', async () => {
    await showPage('drain-blocked');
    expect(text('verdict')).toMatch(/is stuck$/);
    expect(text('now-item', 'worker-2')).toMatch(/Draining, stuck.*For \d+ minutes; usually \d+ minute/);
    expect(all('timeline-row').map(({ dataset }) => dataset.state)).toEqual(['done', 'done', 'stuck']);
    expect(one('pool', 'worker').querySelector('.pf-v6-c-progress').className).toContain('danger');
    expect(screen.getByLabelText('worker-2: Needs attention').className).toContain('danger');
  });

  it('folds the finished operators to one line until they are opened', async () => {
    await showPage('drain-blocked');
    expect(all('operator-row')).toEqual([]);
    fireEvent.click(one('operator-toggle'));
    expect(all('operator-row')).toHaveLength(10);
  });

  it('opens a node from the map, and closes it on Escape wherever the focus is', async () => {
    await showPage('drain-blocked');
    fireEvent.click(screen.getByLabelText('worker-2: Needs attention'));
    expect(text('blockers')).toContain('payments/ledger');
    fireEvent.keyDown(document.body, { key: 'Escape' });
    expect(one('drawer')).toBeUndefined();
  });
});

describe('tables', () => {
  it('bring a linked filter into view, in a stage that is folded', async () => {
    await showPage('drain-blocked', { query: 'operatorFilter=etcd' });
    expect(names('operator-row')).toEqual(['etcd']);
    expect(Element.prototype.scrollIntoView.mock.contexts).toEqual([one('operator-table')]);
  });

  it('filter the nodes in flight', async () => {
    await showPage('healthy', { query: 'nodePhase=in-flight' });
    expect(names('node-row').sort()).toEqual(names('now-item').sort());
    expect(names('node-row')).toHaveLength(2);
  });

  it('sort by the time in phase, shortest first', async () => {
    await showPage('drain-blocked', { query: 'nodeSort=since' });
    const starts = [...one('node-table').querySelectorAll('time')].map(({ dateTime }) => dateTime);
    expect(new Set(starts).size).toBeGreaterThan(2);
    expect(starts).toEqual([...starts].sort().reverse());
  });

  it('put the focus back in the filter box when it is cleared', async () => {
    await showPage('drain-blocked', { query: 'operatorFilter=etcd' });
    fireEvent.click(screen.getByLabelText('Clear the filter'));
    expect(all('operator-row')).toHaveLength(10);
    expect(document.activeElement).toBe(screen.getByLabelText('Filter cluster Operators'));
  });

  it.each([
    ['crash-loop', 'operator', 'Filter cluster Operators'],
    ['failed-node', 'node', 'Filter nodes'],
  ])('find a row of %s by all the words that it shows, in any order', async (id, table, label) => {
    await showPage(id);
    const rows = all(`${table}-row`).map((row) => {
      const leaves = [...row.querySelectorAll('*')].filter(({ children }) => children.length === 0);
      const words = leaves.flatMap(({ textContent }) => textContent.match(/[\w.-]+/g) ?? []);
      return { name: row.dataset.name, words };
    });
    expect(rows.length).toBeGreaterThan(5);
    for (const { name, words } of rows) {
      const value = words.reverse().join(' ').toUpperCase();
      fireEvent.change(screen.getByLabelText(label), { target: { value } });
      expect(names(`${table}-row`)).toContain(name);
      expect(names(`${table}-row`).length).toBeLessThan(rows.length);
    }
  });

  it('find an Operator by its finding', async () => {
    await showPage('crash-loop', { query: 'operatorFilter=crash' });
    expect(names('operator-row')).toEqual(['image-registry']);
  });

  it.each([
    ['crash-loop', 'operator', 'operatorState=gone&operatorHealth=constructor&operatorOpen=yes', 10],
    ['healthy', 'node', 'nodePool=gone&nodePhase=__proto__&nodeOpen=', 9],
  ])('ignore values in the URL that do not exist (%s)', async (id, table, query, count) => {
    await showPage(id, { query });
    expect(all(`${table}-row`)).toHaveLength(count);
  });

  it('do not take a blamed operator for a healthy one', async () => {
    await showPage('silent-operator', { query: 'operatorHealth=trouble' });
    expect(names('operator-row')).toEqual(['image-registry']);
    fireEvent.change(one('operatorHealth'), { target: { value: 'healthy' } });
    expect(names('operator-row')).not.toContain('image-registry');
  });

  it('say of a migration that operators have nothing to update', async () => {
    await showPage('multi-arch', { query: 'operatorFilter=etcd' });
    expect(text('operator-row')).toContain('Nothing to update');
  });
});

describe("a container's log", () => {
  const open = () => showPage('crash-loop', { query: 'operator=image-registry' });

  it("is fetched only on request: the previous run's, with passwords masked, and never copied", async () => {
    consoleFetch.mockResolvedValue(new Response('panic: dial https://admin:hunter2@proxy.example.com\n'));
    const writeText = vi.fn();
    Object.assign(navigator, { clipboard: { writeText } });
    await open();
    expect(consoleFetch).not.toHaveBeenCalled();
    click(/^Last lines of the previous run/);
    expect((await screen.findByText(/^panic/)).textContent).not.toContain('hunter2');
    expect(consoleFetch.mock.calls[0][0]).toMatch(
      /log\?container=cluster-image-registry-operator&previous=true&tailLines=\d+/,
    );
    fireEvent.click(one('copy-summary'));
    await screen.findByText('Copied');
    expect(writeText.mock.calls[0][0]).not.toContain('panic: dial');
  });

  it('names the permission that is missing', async () => {
    consoleFetch.mockRejectedValue(Object.assign(new Error('Forbidden'), { code: 403 }));
    await open();
    click(/^Last lines of the previous run/);
    await screen.findByText('You need permission to get pods/log in openshift-image-registry.');
  });
});

it('says after the end that the update finished and when, and keeps its record', async () => {
  await showPage('healthy', { minute: 'after' });
  expect(text('verdict')).toBe('The update to 4.21.3 has finished');
  expect(text('finished')).toMatch(/\d:\d\d.*, \d+ minutes after the update began$/);
  expect(all('timeline-row')).toHaveLength(3);
  expect(text('slowest-nodes')).toMatch(/worker-\dabout \d+ minutes/);
  expect(text('software')).toMatch(/KubeletUnknownv1\.34/);
});

it('sets what lies ahead apart, and leaves the verdict alone', async () => {
  await showPage('blocker-ahead');
  expect(text('verdict')).toMatch(/is progressing$/);
  expect(text('ahead')).toContain('PodDisruptionBudget');
  expect(all('timeline-row').map(({ dataset }) => dataset.state)).toEqual(['running', 'pending', 'pending']);
});

it('promises no time while the data is old', async () => {
  await showPage('healthy', { outage: { cause: 'unreachable', ageMs: 180_000 } });
  expect(text('outage')).toContain('3 minutes old');
  expect(text('update-status')).not.toMatch(/around|Expected/);
});

it('names the role that would supply alerts', async () => {
  await showPage('drain-blocked', { tamper: withState('Alert', 'forbidden') });
  expect(text('missing-sources')).toContain('cluster-monitoring-view');
});

it('gives each precondition of a refusal its message once, and its own remedy', async () => {
  const tamper = (source, { kind }) => {
    if (kind !== 'ClusterVersion') return source;
    const items = structuredClone(source.items);
    const refusal = items[0].status.conditions.find(({ type }) => type === 'ReleaseAccepted');
    refusal.message += '\n* Precondition "ClusterVersionGiantHop" failed because of "TooFar": Too far.';
    return { ...source, items };
  };
  await showPage('refused-release', { tamper });
  const [acknowledgement, hop] = all('precondition').map(({ textContent }) => textContent);
  expect(acknowledgement).toMatch(/remove several APIs.*patch configmap\/admin-acks/);
  expect(hop).toMatch(/Too far\..*one minor version at a time/);
  for (const words of ['remove several APIs', 'Too far', 'patch configmap', 'one minor version', '--clear'])
    expect(text('findings').split(words)).toHaveLength(2);
  expect(one('background')).toBeUndefined();
});

it("writes numbers, percents and the summary's dates in the user's language", async () => {
  const writeText = vi.fn();
  Object.assign(navigator, { clipboard: { writeText } });
  i18next.addResourceBundle('fr', 'plugin__update-status-plugin', french);
  await i18next.changeLanguage('fr');
  onTestFinished(() => i18next.changeLanguage('en'));
  function Nodes({ count }) {
    return <p data-test="count">{useTranslate()('{{count}} nodes', { count })}</p>;
  }
  render([1, 5000].map((count) => <Nodes key={count} count={count} />));
  expect(all('count').map(({ textContent }) => textContent)).toEqual(['1 nœud', '5\u202f000 nœuds']);

  await showPage('drain-blocked');
  expect(text('percent')).toMatch(/^\d+\s%$/);
  fireEvent.click(one('copy-summary'));
  await screen.findByText(french.Copied);
  expect(writeText.mock.calls[0][0]).toMatch(/\d\s%[^]*10 mars 2026, 21:22 UTC/);
});

it.each([
  ['removed', () => null, 'near'],
  ['disabled', () => <button disabled />, 'near'],
  ['kept', () => <button data-test="control" title="Changed" />, 'control'],
])('keeps the focus close by when its control is %s', async (_, control, heir) => {
  function Part({ children }) {
    return (
      <div ref={useKeptFocus()}>
        <div data-test="near">{children}</div>
      </div>
    );
  }
  const { rerender } = render(
    <Part>
      <button data-test="control" />
    </Part>,
  );
  one('control').focus();
  rerender(<Part>{control()}</Part>);
  await waitFor(() => expect(document.activeElement).toBe(one(heir)));
});

it('sets giving up apart from the numbered steps', () => {
  render(<Steps steps={[{ text: 'Look' }, { text: 'Withdraw', alternative: true }, { text: 'Fix' }]} />);
  expect(text('steps')).toMatch(/^ *Look *Fix$/);
  expect(text('alternative')).toMatch(/^Alternative +Withdraw$/);
});

it('loses only the section that throws, and tries it again on new input', () => {
  const silence = (event) => event.preventDefault();
  window.addEventListener('error', silence);
  const Length = ({ of }) => <>{of.length}</>;
  const page = (input) => (
    <>
      <SectionBoundary input={input}>
        <Length of={input} />
      </SectionBoundary>
      stands
    </>
  );
  const { container, rerender } = render(page(null));
  expect(container.textContent).toMatch(/could not be shown.*stands$/);
  rerender(page('abc'));
  expect(container.textContent).toBe('3stands');
  window.removeEventListener('error', silence);
});
