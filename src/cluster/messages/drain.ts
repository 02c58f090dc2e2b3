import { NAME } from './operators';

/** A pod that a drain error names. */
export interface DrainError {
  pod: string;
  namespace: string;
  /** Evicted, but not gone. */
  terminating: boolean;
  /** The admission webhook that refused the eviction, if one did. */
  webhook: string | undefined;
  /** KubeVirt refuses an eviction in order to start a migration, which is healthy. */
  isVirtualMachine: boolean;
  text: string;
}

const MAX_ERRORS = 50;
const MAX_ERROR_LENGTH = 1000;

const EVICTING = new RegExp(`^evicting pods?/"(${NAME})" -n "(${NAME})"`);
const WAITING = new RegExp(`^waiting for pod "(${NAME})" in namespace "(${NAME})"`);
const WEBHOOK = new RegExp(`webhook "(${NAME})"`);

/** The refusal is one that no retry will lift. */
export const isFinalRefusal = ({ text }: DrainError): boolean =>
  /more than one PodDisruptionBudget|not live-migratable/.test(text);

export function drainErrorsIn(message = ''): DrainError[] {
  return message
    .split('error when ', MAX_ERRORS + 1)
    .slice(1)
    .flatMap((whole) => {
      // Logs and nested errors escape their quotes.
      const part = whole.slice(0, MAX_ERROR_LENGTH).replaceAll('\\"', '"');
      const [, pod, namespace] = EVICTING.exec(part) ?? WAITING.exec(part) ?? [];
      if (!pod || !namespace) return [];
      const text = `error when ${part.replace(/(, |\])$/, '')}`;
      const webhook = WEBHOOK.exec(part)?.[1];
      const isVirtualMachine = pod.startsWith('virt-launcher-');
      return { pod, namespace, terminating: part.startsWith('waiting'), webhook, isVirtualMachine, text };
    });
}
