import type { ClusterTracker, DueRequest } from './cluster-tracker';
import type { readQuery } from './requests';

/** Over HTTP/1.1 a browser has six connections to the console, whose own requests need some. */
export const MAX_IN_FLIGHT = 4;
/** Refreshes are sent at two a second on average. */
const REFRESH_GAP_MS = 500;
const REFRESH_BURST_MS = 1_000;

/** Sends the requests that a tracker has due, a few at a time. */
export class RequestQueue {
  private inFlight = 0;
  private nextRefreshAt = 0;
  private isStopped = false;
  private isAwaited = false;

  constructor(
    private readonly tracker: ClusterTracker,
    private readonly read: typeof readQuery,
    /** Called once all first reads and verifications are in, since the view was waiting for those. */
    private readonly onCaughtUp: () => void,
  ) {}

  sendDue(): void {
    while (!this.isStopped && this.inFlight < MAX_IN_FLIGHT) {
      const at = performance.now();
      const request = this.tracker.takeRequest(at, at >= this.nextRefreshAt);
      if (!request) return;
      if (request.purpose !== 'refresh') this.isAwaited = true;
      else this.nextRefreshAt = Math.max(this.nextRefreshAt, at - REFRESH_BURST_MS) + REFRESH_GAP_MS;
      void this.send(request);
    }
  }

  stop(): void {
    this.isStopped = true;
  }

  private async send({ query, purpose, onResult }: DueRequest): Promise<void> {
    this.inFlight += 1;
    const result = await this.read(query, { metadataOnly: purpose === 'verify' });
    this.inFlight -= 1;
    onResult(result, performance.now());
    this.sendDue();
    if (this.inFlight > 0 || !this.isAwaited) return;
    this.isAwaited = false;
    this.onCaughtUp();
  }
}
