import type { PrometheusPollProps } from '@openshift-console/dynamic-plugin-sdk';
import { useEffect, useState } from 'react';
import { PROMETHEUS_PATH } from '../../preview-state';
import { fetchJson } from './console-fetch';

type PollResult = [data: unknown, loaded: boolean, error: unknown];

export function usePrometheusPoll({ endpoint, delay = 15_000 }: PrometheusPollProps): PollResult {
  const [result, setResult] = useState<PollResult>([undefined, false, undefined]);

  useEffect(() => {
    const stop = new AbortController();
    const report = (data: unknown, error: unknown): void => {
      if (!stop.signal.aborted) setResult([data, true, error]);
    };
    const poll = (): void => {
      fetchJson(`${PROMETHEUS_PATH}/${endpoint}`, stop.signal).then(
        (data) => report(data, null),
        (error: unknown) => report(null, error),
      );
    };
    const timer = setInterval(poll, delay);
    // Keeps alerts in step with a sped-up simulation; see fast-clock.ts.
    window.addEventListener('online', poll);
    poll();
    return () => {
      stop.abort();
      clearInterval(timer);
      window.removeEventListener('online', poll);
    };
  }, [endpoint, delay]);

  return result;
}
