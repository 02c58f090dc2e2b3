import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { UserError } from '../user-error';
import { openBackend, type PreviewSource } from './backend';
import { DEFAULT_FOLDERS } from './default-folders';
import { UnknownKind } from './faults';
import { listen } from './listen';
import { TAB_PATH } from './preview-state';
import { Refusal } from './refusal';
import { sendRefusal, sendText } from './replies';
import { routeRequest, routeSocket } from './routes';
import { checkSameOrigin } from './same-origin';
import { type BuiltFolders, fileIn } from './static-files';

export type { PreviewSource };

export interface PreviewOptions {
  host: string;
  port: number;
  source: PreviewSource;
  /** In place of the built ones. */
  folders?: Partial<BuiltFolders>;
}

export interface Preview {
  /** The address of the tab. */
  url: string;
  close(): Promise<void>;
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof UnknownKind) return new Refusal(404, '404 page not found');
  if (error instanceof UserError) return new Refusal(400, error.message);
  // The cause could quote credentials, so it stays out of the browser.
  console.error(error);
  return new Refusal(500, 'The preview failed. Its terminal has the cause.');
}

/** Serves the built plugin in a stand-in for the console. */
export async function startPreview({
  host,
  port,
  source,
  folders: overrides,
}: PreviewOptions): Promise<Preview> {
  const folders = { ...DEFAULT_FOLDERS, ...overrides };
  if (
    !(await fileIn(folders.plugin, '/plugin-manifest.json')) ||
    !(await fileIn(folders.host, '/index.html'))
  )
    throw new UserError('The page is not built. Run "npm run build" first.');
  const backend = openBackend(source);
  // The browser sends nothing larger than a control.
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  const connections = new Set<Duplex>();

  async function onRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      checkSameOrigin(request, host);
      await routeRequest(request, response, backend, folders);
    } catch (error) {
      const refusal = refusalOf(error);
      if (error instanceof UnknownKind) sendText(response, refusal.code, refusal.message);
      else sendRefusal(response, refusal);
    }
  }

  async function onUpgrade(request: IncomingMessage, connection: Duplex, head: Buffer): Promise<void> {
    connection.on('error', () => connection.destroy());
    try {
      checkSameOrigin(request, host);
      const feed = await routeSocket(request, backend);
      sockets.handleUpgrade(request, connection, head, (socket) =>
        feed(socket.on('error', () => socket.terminate())),
      );
    } catch (error) {
      const { code } = refusalOf(error);
      connection.end(`HTTP/1.1 ${code} ${STATUS_CODES[code]}\r\nConnection: close\r\n\r\n`);
    }
  }

  const server = createServer((request, response) => void onRequest(request, response))
    .on('upgrade', (request, connection, head) => void onUpgrade(request, connection, head))
    .on('connection', (connection) =>
      connections.add(connection.on('close', () => connections.delete(connection))),
    );

  async function close(): Promise<void> {
    backend.close?.();
    const closed = new Promise((resolve) => server.close(resolve));
    for (const connection of connections) connection.destroy();
    await closed;
  }

  try {
    return { url: `${await listen(server, host, port)}${TAB_PATH}`, close };
  } catch (error) {
    await close();
    throw error;
  }
}
