import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import path from 'node:path';
import { send, sendText } from './replies';

const TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.map': 'application/json',
  '.woff2': 'font/woff2',
};

// Built files have plain names, so nothing is decoded and no part may start with a dot.
const PLAIN_PATH = /^(\/\w[\w.-]*)+$/;

/** Sends a file from inside the folder, or a 404. `urlPath` starts with a slash. */
export async function sendFile(response: ServerResponse, folder: string, urlPath: string): Promise<void> {
  const type = TYPES[path.extname(urlPath)];
  const body =
    type && PLAIN_PATH.test(urlPath) && (await readFile(path.join(folder, urlPath)).catch(() => null));
  if (type && body) send(response, 200, type, body);
  else sendText(response, 404, 'No such file.');
}
