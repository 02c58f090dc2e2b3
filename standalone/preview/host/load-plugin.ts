import * as React from 'react';
import * as reactI18next from 'react-i18next';
import * as router from 'react-router-dom-v5-compat';
import { devDependencies, name } from '../../../package.json';
import type { Extension, Plugin } from './extensions';
import { consoleFetch, consoleFetchJSON, fetchJson } from './sdk/console-fetch';
import { useK8sWatchResource } from './sdk/useK8sWatchResource';
import { usePrometheusPoll } from './sdk/usePrometheusPoll';

export const PLUGIN_PATH = `/api/plugins/${name}/`;

interface Manifest {
  name: string;
  version: string;
  baseURL: string;
  loadScripts: string[];
  extensions: Extension[];
}

interface Container {
  init(scope: object): unknown;
  get(module: string): Promise<() => Record<string, unknown>>;
}

// Only what every console from 4.19 on provides, so that the use of anything else fails here first.
const SHARED_MODULES = {
  '@openshift-console/dynamic-plugin-sdk': {
    consoleFetch,
    consoleFetchJSON,
    useK8sWatchResource,
    usePrometheusPoll,
  },
  react: React,
  'react-i18next': reactI18next,
  'react-router-dom-v5-compat': router,
};

function sharedScope(): object {
  const versions = { ...devDependencies, react: React.version };
  return Object.fromEntries(
    Object.entries(SHARED_MODULES).map(([request, module]) => {
      const version = versions[request as keyof typeof SHARED_MODULES].replace(/^[~^]/, '');
      return [
        request,
        { [version]: { get: () => Promise.resolve(() => module), from: 'preview', loaded: 1 } },
      ];
    }),
  );
}

function loadScript(src: string): Promise<unknown> {
  return new Promise((onload, reject) => {
    const onerror = (): void => reject(new Error(`Could not load ${src}.`));
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror }));
  });
}

async function loadContainer(manifest: Manifest): Promise<Container> {
  // The console that brought React 18 also changed the callback.
  const [callback, expectedId] = React.version.startsWith('17.')
    ? ['loadPluginEntry', `${manifest.name}@${manifest.version}`]
    : ['__load_plugin_entry__', manifest.name];
  const containers = new Map<string, Container>();
  Object.assign(window, { [callback]: (id: string, container: Container) => containers.set(id, container) });
  await Promise.all(manifest.loadScripts.map((script) => loadScript(manifest.baseURL + script)));

  const container = containers.get(expectedId);
  if (!container) throw new Error(`The plugin's entry did not call ${callback} with "${expectedId}".`);
  await container.init(sharedScope());
  return container;
}

/** Loads the built plugin as the console does with Preload: the manifest, then the entry, and a module when it is first used. */
export async function loadPlugin(): Promise<Plugin> {
  const manifest = await fetchJson<Manifest>(`${PLUGIN_PATH}preload/plugin-manifest.json`);
  const container = await loadContainer(manifest);
  return {
    extensions: manifest.extensions,
    async resolve(reference) {
      const [module = '', exported = 'default'] = reference.split('.');
      return (await container.get(module))()[exported];
    },
  };
}
