import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import path from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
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

/** The files that the one-file command holds. */
export interface PackedFolder {
  /** Their contents one after another, as Brotli in base64. */
  compressed: string;
  /** Where each starts and ends in that, by path. */
  ranges: Record<string, [number, number]>;
}

const unpacked = new WeakMap<PackedFolder, Buffer>();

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
  const range = folder.ranges[urlPath];
  if (!range) return undefined;
  const contents = unpacked.get(folder) ?? brotliDecompressSync(Buffer.from(folder.compressed, 'base64'));
  unpacked.set(folder, contents);
  return contents.subarray(...range);
}

/** Sends a file from inside the folder, or a 404. */
export async function sendFile(response: ServerResponse, folder: Folder, urlPath: string): Promise<void> {
  const type = TYPES[path.extname(urlPath)];
  const body = type && (await fileIn(folder, urlPath));
  if (type && body) send(response, 200, type, body);
  else sendText(response, 404, 'No such file.');
}
