import { unique } from '../../shared/ordering';

const ROLE = /^(master|worker|infra|arbiter|rendered-.*)$/;
const HTTP_ERROR = /^[45]\d\d$/;

/** Equal for messages that differ only in these names, in roles, and in hashes, addresses, counts or times. */
export function signatureOf(message: string, names: readonly string[] = []): string {
  const varies = (word: string): boolean =>
    (/\d/.test(word) && !HTTP_ERROR.test(word)) || ROLE.test(word) || names.includes(word);
  const masked = message
    .slice(0, 2100)
    .replace(/\w(?:[\w.-]{0,251}\w)?/g, (word) => (varies(word) ? '*' : word));
  // An Operator repeats a line for each object that has the same fault.
  return unique(masked.trim().split('\n')).join('\n');
}
