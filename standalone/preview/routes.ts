import type { IncomingMessage, ServerResponse } from 'node:http';
import type { WebSocket } from 'ws';
import type { Backend } from './backend';
import { CONTROL_PATH, PROMETHEUS_PATH, STATE_PATH } from './preview-state';
import { parseControl, readControl } from './read-control';
import { Refusal } from './refusal';
import { sendJson } from './replies';
import { requestedLog } from './requested-log';
import { checkLocal } from './same-origin';
import { type BuiltFolders, fileIn, sendFile } from './static-files';

const STATE_INTERVAL_MS = 250;
const POLICY_VIOLATION = 1008;

const FILE = /^\/(static|static-react-18|api\/plugins\/[^/]+)(\/.*)$/;
// No other site may frame the page, and the page may talk to no other site.
const PAGE_POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'self'";

function urlOf({ url = '' }: IncomingMessage): URL {
  if (!url.startsWith('/')) throw new Refusal(400, 'The preview is not a proxy.');
  return new URL(`http://preview${url}`);
}

async function sendPage(
  url: URL,
  response: ServerResponse,
  { host, react18Host }: BuiltFolders,
): Promise<void> {
  const folder = url.searchParams.get('react') === '18' ? react18Host : host;
  if (!(await fileIn(folder, '/index.html')))
    throw new Refusal(404, 'That stand-in is not built. Run "npm start" in a checkout.');
  response.setHeader('Content-Security-Policy', PAGE_POLICY);
  return sendFile(response, folder, '/index.html');
}

export async function routeRequest(
  request: IncomingMessage,
  response: ServerResponse,
  backend: Backend,
  folders: BuiltFolders,
): Promise<void> {
  const url = urlOf(request);
  const { pathname } = url;
  if (request.method === 'POST' && pathname === CONTROL_PATH && backend.control) {
    backend.control(await readControl(request));
    sendJson(response, backend.state());
    return;
  }
  if (request.method !== 'GET') throw new Refusal(405, 'The preview only reads.');

  const [, mount, file] = FILE.exec(pathname) ?? [];
  if (file) {
    const hostFolder = mount === 'static' ? folders.host : folders.react18Host;
    return sendFile(response, mount?.startsWith('static') ? hostFolder : folders.plugin, file);
  }
  if (pathname === STATE_PATH) {
    sendJson(response, backend.state());
    return;
  }
  if (pathname === `${PROMETHEUS_PATH}/api/v1/rules`) return backend.api.getRules(response);
  const log = requestedLog(url);
  // A link to a log opens a page with the command that prints it.
  if (log && !request.headers.accept?.includes('text/html')) {
    if (backend.state().type === 'cluster') checkLocal(request);
    return backend.api.getLog(log, response);
  }
  if (!log && pathname.startsWith('/api/')) return backend.api.get(url, response);
  return sendPage(url, response, folders);
}

function followState(socket: WebSocket, backend: Backend): void {
  backend.onViewer?.();
  let sent = '';
  const sendIfChanged = (): void => {
    const state = JSON.stringify(backend.state());
    if (state !== sent) socket.send((sent = state));
  };
  const timer = setInterval(sendIfChanged, STATE_INTERVAL_MS);
  socket.on('message', (message: Buffer) => {
    try {
      backend.control?.(parseControl(JSON.parse(message.toString())));
    } catch {
      socket.close(POLICY_VIOLATION);
    }
  });
  socket.on('close', () => clearInterval(timer));
  sendIfChanged();
}

/** Throws if the WebSocket is refused, else returns the function that feeds it. */
export async function routeSocket(
  request: IncomingMessage,
  backend: Backend,
): Promise<(socket: WebSocket) => void> {
  const url = urlOf(request);
  if (request.method !== 'GET') throw new Refusal(405, 'The preview only reads.');
  return url.pathname === STATE_PATH ? (socket) => followState(socket, backend) : backend.api.openWatch(url);
}
