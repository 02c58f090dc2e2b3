import * as React from 'react';
import * as ReactDOM from 'react-dom';
import type { Origin } from '../../../src/cluster/snapshot';
import { type PreviewState, PROMETHEUS_PATH } from '../preview-state';
import { App } from './App';
import { PluginContext } from './extensions';
import { keepClockInStep } from './fast-clock';
import { startI18n } from './i18n';
import { loadPlugin } from './load-plugin';
import { followPreviewState } from './preview-connection';
import './host.css';

type CreateRoot = (container: Element) => { render(element: React.ReactElement): void };

function rootOf(container: Element): ReturnType<CreateRoot> {
  const { createRoot } = ReactDOM as { createRoot?: CreateRoot };
  return createRoot?.(container) ?? { render: (element) => ReactDOM.render(element, container) };
}

/** The simulator stands in for a console. */
function originOf(state: PreviewState): Origin | undefined {
  if (state.type === 'simulator') return undefined;
  return state.type === 'dump' ? state.origin : { type: 'cluster' };
}

/** A snapshot opens on the target that it was saved with, unless the address makes choices of its own. */
function startAtTarget(target: string | undefined): void {
  if (target && !window.location.search)
    window.history.replaceState(null, '', `?to=${encodeURIComponent(target)}`);
}

async function main(container: Element): Promise<void> {
  const flags = { basePath: '/', prometheusBaseURL: PROMETHEUS_PATH };
  Object.assign(window, { SERVER_FLAGS: flags });
  document.documentElement.dataset.react = React.version;
  const [plugin] = await Promise.all([loadPlugin(), startI18n(new URLSearchParams(window.location.search))]);

  const root = rootOf(container);
  const tellClock = keepClockInStep();
  followPreviewState((state) => {
    tellClock(state);
    Object.assign(flags, { updateStatusOrigin: originOf(state) });
    if (state.type === 'dump') startAtTarget(state.target);
    root.render(
      <PluginContext.Provider value={plugin}>
        <App state={state} />
      </PluginContext.Provider>,
    );
  });
}

const container = document.getElementById('app') ?? document.body;
main(container).catch((error: unknown) => {
  container.textContent = `The plugin did not load. ${String(error)}`;
});
