import type { IncomingMessage } from 'node:http';
import { Refusal } from './refusal';

const LOOPBACK = ['localhost', '127.0.0.1', '::1'];
const HOST_HEADER = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d+)?$/;

/**
 * The preview may hold an admin's credentials. A foreign Host means a name that was pointed at this
 * machine, and a foreign Origin means another site's page. Any port passes, so that a tunnel works.
 */
export function checkSameOrigin({ headers, socket }: IncomingMessage, listeningOn: string): void {
  const host = headers.host?.toLowerCase() ?? '';
  const [, ipv6, name = ipv6] = HOST_HEADER.exec(host) ?? [];
  const ours = [...LOOPBACK, listeningOn.toLowerCase(), socket.localAddress?.replace(/^::ffff:/, '')];
  if (name === undefined || !ours.includes(name)) {
    throw new Refusal(403, 'The preview answers only to the address that it listens on.');
  }
  if (headers.origin !== undefined && headers.origin.toLowerCase() !== `http://${host}`) {
    throw new Refusal(403, 'The preview answers only to its own pages.');
  }
}

/** A live log may hold anything, so it is not for everybody who can reach the address of `--host`. */
export function checkLocal({ socket }: IncomingMessage): void {
  if (!/^(::1$|(::ffff:)?127\.)/.test(socket.remoteAddress ?? ''))
    throw new Refusal(403, 'The preview shows logs only on the machine that it runs on.');
}
