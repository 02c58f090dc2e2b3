import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { WebSocket } from 'ws';
import { keptFields } from '../../src/cluster/kept-fields';
import type { Kind } from '../../src/cluster/kinds';
import type { Alert, ClusterObject } from '../../src/cluster/objects';
import { ALERTS } from '../../src/cluster/queries';
import type { ObjectList, Query } from '../../src/cluster/snapshot';
import { terminalSafe } from '../../src/report/text-safety';
import type { ClusterReader, LogRequest } from '../cluster-reader';
import { UserError } from '../user-error';
import { type Faults, UnknownKind } from './faults';
import { Listings } from './listings';
import { Refusal } from './refusal';
import { send, sendJson } from './replies';
import { requestedQuery } from './requested-query';
import { eventsAfter } from './watch-events';

/** The little of the Kubernetes and Prometheus APIs that the console's hooks use, answered by a reader. */
export class ClusterApi {
  private readonly listings = new Listings();
  /** The last cause of failure for each subject. */
  private readonly causes = new Map<string, string | undefined>();

  constructor(
    private readonly reader: ClusterReader,
    private readonly faults: Faults,
    /** Kinds to send whole; all others are cut down to the fields that the tab uses. */
    private readonly wholeKinds: readonly Kind[],
  ) {
    // As after a restart, a watch that was just about to open must list again too.
    faults.on('disconnect', () => this.listings.clear());
  }

  async get(url: URL, response: ServerResponse): Promise<void> {
    const query = requestedQuery(url);
    // A real 403 has a Date header too, from which the tab takes the cluster's time.
    if (query.kind === 'ClusterVersion' && this.faults.settings.forbidden.includes(query.kind))
      response.setHeader('Date', await this.date());
    await this.faults.admit(query.kind);
    if (query.name === undefined) {
      sendJson(response, await this.page(query, url.searchParams));
      return;
    }

    const [{ items }, date] = await Promise.all([
      this.read(query),
      query.kind === 'ClusterVersion' && this.date(),
    ]);
    if (!items[0]) throw new Refusal(404, `${query.kind} "${query.name}" not found.`);
    if (date) response.setHeader('Date', date);
    sendJson(response, this.outgoing(query, items[0]));
  }

  async getRules(response: ServerResponse): Promise<void> {
    await this.faults.admit('Alert');
    const { state, items } = await this.read(ALERTS);
    const alerts = (items as Alert[]).map(({ labels, annotations, activeAt }) => ({
      state: 'firing',
      labels,
      annotations,
      activeAt,
    }));
    sendJson(response, {
      status: 'success',
      data: { groups: [{ rules: [{ type: 'alerting', alerts }] }] },
      ...(state === 'partial' && { warnings: ['Some alerts are missing.'] }),
    });
  }

  async getLog(request: LogRequest, response: ServerResponse): Promise<void> {
    await this.faults.admit('Pod');
    if (!this.reader.log) {
      const folder = `namespaces/${request.namespace}/pods/${request.pod}`;
      throw new Refusal(
        404,
        `The log is not in this dump's objects. A must-gather may have it under ${folder}.`,
      );
    }
    const { status, text } = await this.reader.log(request);
    if (status !== 200) throw new Refusal(status, text);
    send(response, status, 'text/plain; charset=utf-8', text);
  }

  /** Throws if the watch is refused, else returns the function that feeds its socket. */
  async openWatch(url: URL): Promise<(socket: WebSocket) => void> {
    const query = requestedQuery(url);
    await this.faults.admit(query.kind);
    const version = url.searchParams.get('resourceVersion');
    const eventsOf = eventsAfter(version ? this.listings.take(query, version).items : []);

    return (socket) => {
      const closed = new AbortController();
      const silentAtOpen = this.faults.settings.silent;
      const drop = (): void => socket.terminate();
      this.faults.on('disconnect', drop);
      socket.on('close', () => {
        this.faults.off('disconnect', drop);
        closed.abort();
      });
      this.reader.watch(
        query,
        (change) => {
          const { silent } = this.faults.settings;
          if (this.faults.areWatchesSilent || (silent !== silentAtOpen && silent.includes(query.kind)))
            return;
          const state = change.type === 'LISTED' ? change.source.state : 'ready';
          if (state === 'failed' || state === 'forbidden') {
            drop();
            return;
          }
          if (state === 'loading') return;
          for (const { type, object } of eventsOf(change)) {
            socket.send(JSON.stringify({ type, object: this.outgoing(query, object) }));
          }
        },
        closed.signal,
      );
    };
  }

  private async page(query: Query, parameters: URLSearchParams): Promise<object> {
    const [, token, offset = '0'] = /^(\d+)-(\d+)$/.exec(parameters.get('continue') ?? '') ?? [];
    if (token) await sleep(this.faults.settings.pageDelayMs);
    const resourceVersion = token ?? this.listings.keep(query, await this.read(query));
    const { state, items } = this.listings.get(query, resourceVersion);

    const start = Number(offset);
    const limit = Math.trunc(Number(parameters.get('limit')));
    const end = Math.min(limit > 0 ? start + limit : Infinity, items.length);
    // The API cannot mark a list as incomplete, so an incomplete one points to a next page that fails.
    if (state === 'partial' && start >= items.length)
      throw new Refusal(500, 'The rest of the list is missing.');
    const hasMore = end < items.length || state === 'partial';
    return {
      kind: `${query.kind}List`,
      metadata: { resourceVersion, ...(hasMore && { continue: `${resourceVersion}-${end}` }) },
      items: items.slice(start, end).map((item) => this.outgoing(query, item)),
    };
  }

  private async read(query: Query): Promise<ObjectList> {
    const source = await this.reader.list(query);
    this.tell(query.kind, source.cause && `Could not read ${query.kind} objects. ${source.cause}`);
    if (source.state === 'forbidden') throw new Refusal(403, `This user cannot read ${query.kind} objects.`);
    if (source.state === 'absent' && query.name === undefined) throw new UnknownKind();
    if (source.state === 'failed') throw new Refusal(502, `Could not read ${query.kind} objects.`);
    return source;
  }

  /** The tab takes the cluster's time from this header of its reads of ClusterVersion. */
  private async date(): Promise<string> {
    try {
      const now = await this.reader.now();
      this.tell('time', undefined);
      return new Date(now).toUTCString();
    } catch (error) {
      if (error instanceof UserError) this.tell('time', error.message);
      throw new Refusal(502, 'The cluster does not answer.');
    }
  }

  /** The tab cannot tell an expired login from an outage, so each new cause is printed once in the terminal. */
  private tell(subject: string, cause: string | undefined): void {
    if (cause && cause !== this.causes.get(subject)) console.error(terminalSafe(cause));
    this.causes.set(subject, cause);
  }

  private outgoing({ kind }: Query, object: ClusterObject): ClusterObject {
    return this.wholeKinds.includes(kind) ? object : keptFields(kind, object);
  }
}
