export class HttpError extends Error {
  constructor(
    message: string,
    readonly code: number,
    readonly response?: Response,
    /** The API server's Status, if it sent one. */
    readonly json?: unknown,
  ) {
    super(message);
  }
}

/** Like the console's, it rejects for any status but success. */
export async function consoleFetch(url: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options);
  if (response.ok) return response;
  const status = (await response.json().catch(() => undefined)) as { message?: string } | undefined;
  throw new HttpError(status?.message ?? response.statusText, response.status, response, status);
}

export const consoleFetchJSON = async (url: string, method: 'GET', options?: RequestInit): Promise<unknown> =>
  (await consoleFetch(url, { method, ...options })).json();

export async function fetchJson<T>(url: string, signal?: AbortSignal): Promise<T> {
  return (await (await consoleFetch(url, { signal })).json()) as T;
}
