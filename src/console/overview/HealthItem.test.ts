import i18next from 'i18next';
import { setI18n } from 'react-i18next';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { scenario } from '../../assessment/testing/simulated';
import { CLUSTER_VERSION, POOLS } from '../../cluster/queries';
import { healthHandler } from './HealthItem';

const missingKeyHandler = vi.fn();
let deliverCatalogue;

// As in a console that loads the plugin's catalogue lazily.
beforeEach(async () => {
  const i18n = i18next.createInstance();
  const read = (_language, _namespace, done) => (deliverCatalogue = (texts) => done(null, texts));
  await i18n.use({ type: 'backend', init: () => undefined, read }).init({
    lng: 'fr',
    fallbackLng: false,
    ns: [],
    keySeparator: false,
    nsSeparator: '~',
    saveMissing: true,
    missingKeyHandler,
  });
  setI18n(i18n);
});
afterEach(() => vi.useRealTimers());

const loaded = (data) => ({ data, loaded: true, loadError: '' });

function resultsOf(id, minute) {
  const { simulation, showAt } = scenario(id);
  const at = minute ?? showAt;
  vi.setSystemTime(simulation.timeAt(at));
  return {
    version: loaded(simulation.answerAt(CLUSTER_VERSION, at).items[0]),
    pools: loaded(simulation.answerAt(POOLS, at).items),
  };
}

it.each([
  ['idle', undefined, 'OK', /^No update is in progress$/],
  ['healthy', 10, 'UPDATING', /^The control plane is updating$/],
  ['refused-release', 2, 'PROGRESS', /^An update is requested$/],
  ['refused-release', 30, 'WARNING', /was not accepted$/],
  ['drain-blocked', undefined, 'UPDATING', /^Nodes updated: \d of 9$/],
  ['failed-node', 300, 'WARNING', /^The cluster reports a failing update$/],
  ['drain-blocked', 300, 'WARNING', /^MachineConfigPool worker is degraded$/],
  ['paused-pool', undefined, 'PROGRESS', /paused/],
])('shows %s at minute %s as %s', (id, minute, state, message) => {
  expect(healthHandler(resultsOf(id, minute))).toEqual({ state, message: expect.stringMatching(message) });
});

it('neither warns nor says that all is over during a healthy update', () => {
  const { minutes } = scenario('healthy').simulation;
  const states = [];
  for (let minute = 2; minute < minutes - 5; minute += 4)
    states.push(healthHandler(resultsOf('healthy', minute)).state);
  expect(new Set(states)).toEqual(new Set(['UPDATING']));
});

it('claims nothing of what it cannot read', () => {
  const { version, pools } = resultsOf('idle');
  const refused = { data: [], loaded: false, loadError: { code: 403 } };
  expect(healthHandler({ version, pools: refused })).toEqual({
    state: 'UNKNOWN',
    message: 'The control plane is not updating',
  });
  expect(healthHandler({ version, pools: { data: [], loaded: false } })).toEqual({ state: 'LOADING' });
  expect(healthHandler({ version: { ...version, loadError: { code: 502 } }, pools })).toEqual({
    state: 'NOT_AVAILABLE',
  });
});

it('is in English, with no missing key, until the catalogue has loaded', () => {
  const results = resultsOf('idle');
  expect(healthHandler(results).message).toBe('No update is in progress');
  deliverCatalogue({ 'No update is in progress': 'Aucune mise à jour en cours' });
  expect(healthHandler(results).message).toBe('Aucune mise à jour en cours');
  expect(missingKeyHandler).not.toHaveBeenCalled();
});
