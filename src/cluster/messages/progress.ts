// Messages are not an API: these readers are loose, and bounded so that they take linear time.

/** A Kubernetes name, which is also safe to place in a command or a path. */
export const NAME = '[a-z0-9][a-z0-9.-]{0,252}';

const MAX_NAMES = 100;

const NAME_LIST = `${NAME}(?:, ${NAME}){0,99}`;
const AWAITED = new RegExp(
  `(?:waiting on|waiting up to \\d{1,3} minutes on|for these operators:|minutes and) (${NAME_LIST})`,
  'g',
);
const UPDATING = new RegExp(`(?:waiting on|minutes and) (${NAME_LIST})`, 'g');
const NOT_READY = new RegExp(`node "(${NAME})" not ready`, 'g');

const namesIn = (message: string, pattern: RegExp): string[] =>
  [...message.matchAll(pattern)].flatMap((match) => match[1]?.split(', ') ?? []).slice(0, MAX_NAMES);

/** The operators that are awaited for their versions, not for their health. */
export const updatingOperators = (message = ''): string[] => namesIn(message, UPDATING);

/** The operators in "waiting on a, b", and in its slow and degraded forms. */
export const awaitedOperators = (message = ''): string[] => namesIn(message, AWAITED);

/** The nodes in a static pod operator's `node "NAME" not ready since ...`. */
export const nodesCalledNotReady = (message = ''): string[] =>
  [...message.matchAll(NOT_READY)].flatMap((match) => match[1] ?? []).slice(0, MAX_NAMES);

/** Whether the message holds that whole name, so that worker-1 is not found in worker-10. */
export function mentions(message: string, name: string): boolean {
  for (let at = message.indexOf(name); at >= 0 && name; at = message.indexOf(name, at + name.length)) {
    if (!/[a-z0-9]/i.test(message.charAt(at - 1) + message.charAt(at + name.length))) return true;
  }
  return false;
}
