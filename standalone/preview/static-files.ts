import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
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

/** The files that the one-file command holds, by path, gzipped and in base64. */
export type PackedFolder = Record<string, string>;

type Folder = string | PackedFolder;

export interface BuiltFolders {
  plugin: Folder;
  host: Folder;
  /** Not part of the one-file command. */
  react18Host: Folder;
}

/** `urlPath` starts with a slash. */
export async function fileIn(folder: Folder, urlPath: string): Promise<Buffer | undefined> {
  if (!PLAIN_PATH.test(urlPath)) return undefined;
  if (typeof folder === 'string') return readFile(path.join(folder, urlPath)).catch(() => undefined);
  const packed = folder[urlPath];
  return packed ? gunzipSync(Buffer.from(packed, 'base64')) : undefined;
}

/** Sends a file from inside the folder, or a 404. */
export async function sendFile(response: ServerResponse, folder: Folder, urlPath: string): Promise<void> {
  const type = TYPES[path.extname(urlPath)];
  const body = type && (await fileIn(folder, urlPath));
  if (type && body) send(response, 200, type, body);
  else sendText(response, 404, 'No such file.');
}
