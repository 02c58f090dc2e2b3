import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { TIMING } from '../timing';
import { kubeconfigText } from './kubeconfig-text';
import { selfSigned } from './self-signed';

export const VERSION_PATH = '/apis/config.openshift.io/v1/clusterversions/version';

/** Short pauses, but limits so long that a busy machine never reaches them. */
export const QUICK = {
  ...TIMING,
  retryPause: 5,
  refusalPause: 20,
  silence: 60_000,
  probe: 60_000,
  read: 120_000,
};

type Handler = (response: ServerResponse, parameters: URLSearchParams, request: IncomingMessage) => unknown;

export const send = (response: ServerResponse, body: unknown, status = 200) =>
  response.writeHead(status).end(JSON.stringify(body));

export const named = (name: string, resourceVersion = '1') => ({ metadata: { name, resourceVersion } });

export const page = (items: unknown[], metadata = {}) => ({
  metadata: { resourceVersion: '1', ...metadata },
  items,
});

export function temporaryFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), 'live-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** An HTTPS server on loopback that answers by path, and a kubeconfig for it. */
export async function mockApi(handlers: Record<string, Handler> = {}) {
  const routes: Record<string, Handler> = {
    '/readyz': (response) => response.end('ok'),
    [VERSION_PATH]: (response) => send(response, { kind: 'ClusterVersion', ...named('version') }),
    ...handlers,
  };
  const requests: IncomingMessage[] = [];
  const certificate = selfSigned();
  const server = createServer(certificate, (request, response) => {
    requests.push(request);
    const { pathname, searchParams } = new URL(request.url!, 'https://127.0.0.1');
    (routes[pathname] ?? (() => send(response, {}, 404)))(response, searchParams, request);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const hangUp = (socket: { destroy(): void }) => socket.destroy();
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);

  const address = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const kubeconfig = path.join(temporaryFolder(), 'config');
  const writeKubeconfig = (user: object, cluster = {}) =>
    writeFileSync(
      kubeconfig,
      kubeconfigText(
        { server: address, 'certificate-authority-data': btoa(certificate.cert), ...cluster },
        user,
      ),
    );
  writeKubeconfig({ token: 'first-token' });
  return {
    address,
    certificate,
    kubeconfig,
    routes,
    requests,
    writeKubeconfig,
    close,
    // Keeps the port, so that no other test can take it meanwhile.
    goDown: () => server.prependListener('connection', hangUp).closeAllConnections(),
    comeBack: () => server.off('connection', hangUp),
  };
}
