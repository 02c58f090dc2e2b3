import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Login } from './login';
import { type Reply, sendGet } from './send-get';
import type { Timing } from './timing';

/** The server answered, but not with success. */
export class StatusError extends Error {
  constructor(
    readonly status: number,
    readonly body = '',
  ) {
    super(`HTTP ${status}`);
  }
}

export const statusOf = (error: unknown): number | undefined =>
  error instanceof StatusError ? error.status : undefined;

export class ApiClient {
  constructor(
    private readonly login: Login,
    readonly timing: Timing,
  ) {}

  /** A successful reply whose body is still arriving. Waits as long as a 429 asks, within its patience. */
  async open(path: string, signal?: AbortSignal, silence = this.timing.silence): Promise<Reply> {
    let patience = this.timing.patience;
    let mayLogInAgain = true;
    for (;;) {
      const options = { ...(await this.login.requestOptions()), signal };
      const reply = await sendGet(this.login.server + path, options, silence);
      if (reply.status === 200) return reply;

      const error = new StatusError(reply.status, await text(reply.body));
      if (reply.status === 401 && mayLogInAgain) {
        mayLogInAgain = false;
        this.login.expire();
        continue;
      }
      if (reply.status !== 429) throw error;
      const asked = Math.max(Number(reply.headers['retry-after']) * 1000 || 0, this.timing.retryPause);
      await sleep(Math.min(asked, patience), undefined, { signal });
      patience -= asked;
      if (patience <= 0) throw error;
    }
  }

  async read<T>(path: string, signal?: AbortSignal): Promise<T> {
    const { body } = await this.open(path, signal);
    return JSON.parse(await text(body)) as T;
  }

  /** A server that is starting answers 403 and 404 until it has loaded its roles and CRDs. */
  async isStarting(signal?: AbortSignal): Promise<boolean> {
    try {
      await text((await this.open('/readyz', signal)).body);
      return false;
    } catch (error) {
      return statusOf(error) !== 404;
    }
  }
}
