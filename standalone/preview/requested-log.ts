import type { LogRequest } from '../cluster-reader';
import { KUBERNETES_PATH } from './preview-state';
import { Refusal } from './refusal';
import { NAME } from './requested-query';

const MOST_LINES = 1000;
const MOST_BYTES = 1_000_000;

const LOG_PATH = new RegExp(`^${KUBERNETES_PATH}/api/v1/namespaces/(${NAME})/pods/(${NAME})/log$`);

function limitOf(parameters: URLSearchParams, name: string, most: number): number {
  const text = parameters.get(name) ?? String(most);
  if (!/^[1-9]\d*$/.test(text)) throw new Refusal(400, `${name} must be a whole number above 0.`);
  return Math.min(Number(text), most);
}

/** The end of a log that the address asks for, or undefined if it is not that of a log. */
export function requestedLog({ pathname, searchParams }: URL): LogRequest | undefined {
  const [, namespace, pod] = LOG_PATH.exec(pathname) ?? [];
  if (!namespace || !pod) return undefined;
  return {
    namespace,
    pod,
    container: searchParams.get('container') || undefined,
    previous: searchParams.get('previous') === 'true',
    tailLines: limitOf(searchParams, 'tailLines', MOST_LINES),
    limitBytes: limitOf(searchParams, 'limitBytes', MOST_BYTES),
  };
}
