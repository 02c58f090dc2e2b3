import { CLUSTER_VERSION } from '../../cluster/queries';
import { queryKey, read } from '../../cluster/snapshot';
import { ClusterTracker } from '../cluster-tracker';

export const EPOCH = Date.parse('2026-03-01T10:00:00Z');
export const objects = (count, resourceVersion = '1') =>
  Array.from({ length: count }, (_, index) => ({
    metadata: { name: `n${index}`, resourceVersion, labels: { step: resourceVersion } },
  }));
export const version = (resourceVersion) => [
  { metadata: { name: 'version', resourceVersion, generation: Number(resourceVersion) } },
];

/** A tracker with a hand-driven clock, on a cluster whose ClusterVersion has arrived. */
export function open(...queries) {
  let at = 0;
  const tracker = new ClusterTracker(at);
  tracker.follow([CLUSTER_VERSION, ...queries], at);
  const watch = (query) => tracker.watches.find((each) => queryKey(each.query) === queryKey(query));
  const delivered = new Map();
  const tab = {
    tracker,
    jumpMs: 0,
    /** What the API server answers to a request. By default, what the query's watch last delivered. */
    respond: (query) => ({ items: delivered.get(queryKey(query)) ?? [], loaded: true, failure: null }),
    requests: [],
    follow: (wanted) => tracker.follow([CLUSTER_VERSION, ...wanted], at),
    sendRequests() {
      for (let request; (request = tracker.takeRequest(at, true));) {
        tab.requests.push(request);
        request.onResult(tab.respond(request.query), at);
      }
    },
    watch,
    view: () => tracker.viewAt(at),
    source: (query) => read(tab.view().snapshot, query),
    deliver(query, items, failure = null, loaded = true) {
      delivered.set(queryKey(query), items);
      tracker.receive(watch(query), { items, loaded, failure }, at);
      tab.view();
    },
    refuse: (query, failure) => tab.deliver(query, [], failure, false),
    read(resourceVersion = '1') {
      tracker.receiveTime({ time: EPOCH + at + tab.jumpMs, version: version(resourceVersion)[0] }, at);
      tab.sendRequests();
      tab.view();
    },
    /** Lets time pass, with a read every 5 s that succeeds unless the API server is down. */
    wait(seconds, api = 'up') {
      for (let passed = 0; passed < seconds; passed += 5) {
        at += 5000;
        if (api === 'up') tab.read();
        if (api === 'down') tracker.receiveTime(null, at);
        if (api !== 'unread') tab.view();
      }
    },
  };
  tab.deliver(CLUSTER_VERSION, version('1'));
  tab.read();
  return tab;
}
