import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { proxyRefusal, StatusError, statusOf } from './failures';
import type { Login } from './login';
import { readJson } from './read-json';
import { type Reply, sendGet } from './send-get';
import type { Timing } from './timing';

export class ApiClient {
  constructor(
    readonly login: Login,
    readonly timing: Timing,
  ) {}

  /** The server's name in messages, which leaves out any password in its address. */
  get origin(): string {
    return new URL(this.login.server).origin;
  }

  /**
   * Returns a successful reply whose body is still arriving. Retries a 429 after its Retry-After, up to
   * `timing.patience`.
   */
  async open(path: string, signal?: AbortSignal, silence = this.timing.silence): Promise<Reply> {
    let patience = this.timing.patience;
    let mayLogInAgain = true;
    for (;;) {
      const options = { ...(await this.login.credentials()).options, signal };
      const reply = await sendGet(this.login.server + path, options, silence);
      if (reply.status === 200) return reply;

      const error = new StatusError(reply.status, await text(reply.body), reply.headers.location);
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
    return readJson<T>(await this.open(path, signal));
  }

  /** The state for a 403 or 404. Undefined if it came from a proxy, or from an API server that is still starting. */
  async refusalOf(error: unknown, signal?: AbortSignal): Promise<'forbidden' | 'absent' | undefined> {
    const status = statusOf(error);
    if ((status !== 403 && status !== 404) || proxyRefusal(error) || (await this.isStarting(signal)))
      return undefined;
    return status === 403 ? 'forbidden' : 'absent';
  }

  /** A server that is starting answers 403 and 404 until it has loaded its roles and CRDs. */
  private async isStarting(signal?: AbortSignal): Promise<boolean> {
    try {
      await text((await this.open('/readyz', signal)).body);
      return false;
    } catch (error) {
      return statusOf(error) !== 404;
    }
  }
}
