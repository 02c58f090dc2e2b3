import { type ServerResponse, STATUS_CODES } from 'node:http';
import type { Refusal } from './refusal';

export function send(response: ServerResponse, code: number, type: string, body: string | Buffer): void {
  response.writeHead(code, {
    'Content-Type': type,
    'Cache-Control': 'no-store',
    'X-Content-Type-Options': 'nosniff',
  });
  response.end(body);
}

export const sendText = (response: ServerResponse, code: number, text: string): void =>
  send(response, code, 'text/plain; charset=utf-8', `${text}\n`);

export const sendJson = (response: ServerResponse, body: unknown, code = 200): void =>
  send(response, code, 'application/json', JSON.stringify(body));

/** In the form that an API server uses. */
export function sendRefusal(response: ServerResponse, { code, message }: Refusal): void {
  const reason = STATUS_CODES[code]?.replaceAll(' ', '');
  sendJson(response, { kind: 'Status', apiVersion: 'v1', status: 'Failure', message, reason, code }, code);
}
