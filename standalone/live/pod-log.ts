import { text } from 'node:stream/consumers';
import type { LogReply, LogRequest } from '../cluster-reader';
import type { ApiClient } from './api-client';
import { explain, StatusError } from './failures';

function messageIn({ body }: StatusError): string | undefined {
  try {
    return (JSON.parse(body) as { message?: string }).message;
  } catch {
    return undefined;
  }
}

export async function readLog(
  client: ApiClient,
  request: LogRequest,
  signal: AbortSignal,
): Promise<LogReply> {
  const { namespace, pod, container, previous, tailLines, limitBytes } = request;
  const parameters = new URLSearchParams({
    ...(container && { container }),
    previous: String(previous),
    tailLines: String(tailLines),
    limitBytes: String(limitBytes),
  });
  const path = `/api/v1/namespaces/${encodeURIComponent(namespace)}/pods/${encodeURIComponent(pod)}/log`;
  try {
    const { body } = await client.open(`${path}?${parameters.toString()}`, signal);
    return { status: 200, text: await text(body) };
  } catch (error) {
    // The API server's message says which container is not running, or which kubelet does not answer.
    const message = error instanceof StatusError && error.status >= 400 && messageIn(error);
    if (message) return { status: error.status, text: message };
    return { status: 502, text: explain(client.origin, error).message };
  }
}
