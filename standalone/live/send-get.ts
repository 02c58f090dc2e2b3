import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  body: AsyncIterable<string>;
}

export class SilenceError extends Error {
  constructor() {
    super('no answer in time');
  }
}

/**
 * Every request goes through here, and is a GET. It follows no redirect, and fails after `silence` ms without
 * a byte.
 */
export function sendGet(url: string, options: RequestOptions, silence: number): Promise<Reply> {
  return new Promise((resolve, reject) => {
    options.signal?.throwIfAborted();
    const request = (url.startsWith('https:') ? https : http).get(url, {
      ...options,
      headers: {
        ...(options.headers as http.OutgoingHttpHeaders | undefined),
        Accept: 'application/json, */*',
        'Accept-Encoding': 'gzip',
        'User-Agent': 'update-status',
      },
    });
    let response: IncomingMessage | undefined;
    // A request that still waits for a proxy's tunnel has no socket, and reports no error until it has one.
    const giveUp = (): void => {
      const error = new SilenceError();
      (response ?? request).destroy(error);
      stopWaiting();
      reject(error);
    };
    const timer = setTimeout(giveUp, silence);
    const stopWaiting = (): void => {
      clearTimeout(timer);
      options.signal?.removeEventListener('abort', giveUp);
    };
    options.signal?.addEventListener('abort', giveUp);
    request.on('close', stopWaiting);
    request.on('error', reject);
    request.on('response', (incoming) => {
      response = incoming;
      incoming.socket.on('data', () => timer.refresh());
      const gzipped = incoming.headers['content-encoding'] === 'gzip';
      // Whoever reads the body gets the pipeline's error.
      const body = gzipped ? pipeline(incoming, createGunzip(), () => undefined) : incoming;
      resolve({
        status: incoming.statusCode ?? 0,
        headers: incoming.headers,
        body: body.setEncoding('utf8'),
      });
    });
  });
}
