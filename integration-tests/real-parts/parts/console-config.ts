import type { ApiServer } from './api-server';

const CONSOLES = '/apis/operator.openshift.io/v1/consoles';

export const createConsole = (server: ApiServer, name = 'cluster') =>
  server.call('POST', CONSOLES, {
    apiVersion: 'operator.openshift.io/v1',
    kind: 'Console',
    metadata: { name },
    spec: { managementState: 'Managed' },
  });

export const deleteConsole = (server: ApiServer) => server.call('DELETE', `${CONSOLES}/cluster`);

export const readConsole = (server: ApiServer) => server.call('GET', `${CONSOLES}/cluster`);

export const enabledPlugins = async (server: ApiServer) => (await readConsole(server)).spec.plugins;

/** `null` removes the list. */
export const setPlugins = (server: ApiServer, plugins: string[] | null) =>
  server.call('PATCH', `${CONSOLES}/cluster`, { spec: { plugins } });
