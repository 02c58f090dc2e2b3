import * as React from 'react';
import * as ReactDOM from 'react-dom';
import { PROMETHEUS_PATH } from '../preview-state';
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

async function main(container: Element): Promise<void> {
  Object.assign(window, { SERVER_FLAGS: { basePath: '/', prometheusBaseURL: PROMETHEUS_PATH } });
  document.documentElement.dataset.react = React.version;
  const [plugin] = await Promise.all([loadPlugin(), startI18n(new URLSearchParams(window.location.search))]);

  const root = rootOf(container);
  const tellClock = keepClockInStep();
  followPreviewState((state) => {
    tellClock(state);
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
