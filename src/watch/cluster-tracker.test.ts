import { describe, expect, it } from 'vitest';
import { ADMIN_ACKS, ALERTS, ALL_BUDGETS, CLUSTER_VERSION, NODES, POOLS } from '../cluster/queries';
import { read } from '../cluster/snapshot';
import { ClusterTracker } from './cluster-tracker';
import { EPOCH, objects, open, version } from './testing/open-tracker';

const poolOf = (machineCount) => [{ metadata: { name: 'worker' }, status: { machineCount } }];

describe('time', () => {
  it('is unknown until the first read', () => {
    expect(new ClusterTracker(0).viewAt(60_000)).toMatchObject({ now: null, outage: null });
  });

  it('is that of the last read', () => {
    const tab = open();
    tab.wait(15);
    tab.wait(10, 'unread');
    expect(tab.view()).toMatchObject({ now: EPOCH + 15_000, outage: null });
  });
});

describe('an outage', () => {
  it('keeps the data, stops the time, and gives the age', () => {
    const tab = open(NODES, ADMIN_ACKS);
    const nodes = objects(3);
    tab.deliver(NODES, nodes);
    tab.refuse(ADMIN_ACKS, 'absent');
    const { snapshot } = tab.view();

    tab.wait(15, 'down');
    tab.deliver(NODES, nodes, 'failed');
    tab.refuse(ADMIN_ACKS, 'failed');
    tab.wait(3585, 'down');

    expect(tab.view()).toMatchObject({ now: EPOCH, outage: { cause: 'unreachable', ageMs: 3_600_000 } });
    expect(tab.view().snapshot).toBe(snapshot);
  });

  it('ends, and time moves, only once every watch has started again and caught up', () => {
    const tab = open(NODES);
    tab.deliver(NODES, objects(3));
    const before = tab.watch(NODES);
    tab.wait(1800, 'down');
    tab.wait(5);
    expect(tab.watch(NODES).id).not.toBe(before.id);

    tab.tracker.receive(before, { items: objects(3), loaded: true, failure: null }, 0);
    tab.deliver(CLUSTER_VERSION, version('1'));
    expect(tab.view()).toMatchObject({ now: EPOCH, outage: { cause: 'stale' } });

    tab.deliver(NODES, objects(4));
    expect(tab.view()).toMatchObject({ now: EPOCH + 1_805_000, outage: null });
    expect(tab.source(NODES).items).toHaveLength(4);
  });

  it('is not held open by a source that is forbidden, or by alerts', () => {
    const tab = open(NODES, ALERTS);
    tab.refuse(NODES, 'forbidden');
    tab.deliver(ALERTS, []);
    tab.wait(5, 'down');
    tab.wait(5);
    expect(tab.source(NODES).state).toBe('forbidden');
    tab.deliver(CLUSTER_VERSION, version('1'));
    tab.refuse(NODES, 'forbidden');
    expect(tab.view().outage).toBeNull();
  });

  it('is what a 404 for ClusterVersion means', () => {
    const tab = open();
    tab.deliver(CLUSTER_VERSION, version('1'), 'absent');
    tab.wait(120, 'down');
    expect(tab.source(CLUSTER_VERSION)).toMatchObject({ state: 'ready', items: version('1') });

    const tracker = new ClusterTracker(0);
    tracker.follow([CLUSTER_VERSION], 0);
    tracker.receive(tracker.watches[0], { items: [], loaded: false, failure: 'absent' }, 0);
    expect(read(tracker.viewAt(0).snapshot, CLUSTER_VERSION).state).toBe('failed');
  });

  it('is not raised by a long suspension of the page, after which the watches start again', () => {
    const tab = open();
    const { id } = tab.watch(CLUSTER_VERSION);
    tab.wait(3600, 'unread');
    expect(tab.view().outage).toBeNull();
    tab.read('9');
    expect(tab.view()).toMatchObject({ now: EPOCH, outage: null });
    expect(tab.watch(CLUSTER_VERSION).id).not.toBe(id);
    tab.deliver(CLUSTER_VERSION, version('9'));
    expect(tab.view()).toMatchObject({ now: EPOCH + 3_600_000, outage: null });
  });
});

describe('a stale watch', () => {
  it('is one that has still not delivered a version at the next read', () => {
    const tab = open();
    const { id } = tab.watch(CLUSTER_VERSION);
    tab.read('2');
    expect(tab.view().outage).toBeNull();
    tab.wait(15, 'unread');
    tab.read('2');
    expect(tab.view()).toMatchObject({ now: EPOCH, outage: { cause: 'stale', ageMs: 15_000 } });
    expect(tab.watch(CLUSTER_VERSION).id).not.toBe(id);
    tab.deliver(CLUSTER_VERSION, version('2'));
    expect(tab.view()).toMatchObject({ now: EPOCH + 15_000, outage: null });
  });

  it('is not one that is always a moment behind a busy object', () => {
    const tab = open();
    for (let step = 2; step < 10; step++) {
      tab.wait(15, 'unread');
      tab.read(String(step));
      expect(tab.view().outage).toBeNull();
      tab.deliver(CLUSTER_VERSION, version(String(step)));
    }
    expect(tab.view().now).toBe(EPOCH + 120_000);
  });
});

describe('a list whose watch goes silent', () => {
  function frozen() {
    const tab = open(NODES);
    tab.deliver(NODES, objects(3));
    tab.respond = () => ({ items: objects(3, '2'), loaded: true, failure: null });
    return tab;
  }

  it('stops the time, is found stale, and starts again', () => {
    const tab = frozen();
    const [nodes, clusterVersion] = [tab.watch(NODES), tab.watch(CLUSTER_VERSION)];
    tab.wait(45);
    expect(tab.view()).toMatchObject({ now: EPOCH + 35_000, outage: null });
    tab.wait(5);
    expect(tab.view()).toMatchObject({ now: EPOCH + 35_000, outage: { cause: 'stale', ageMs: 50_000 } });
    expect(tab.watch(NODES).id).not.toBe(nodes.id);
    expect(tab.watch(CLUSTER_VERSION).id).toBe(clusterVersion.id);
    tab.deliver(NODES, objects(3, '2'));
    expect(tab.view()).toMatchObject({ now: EPOCH + 50_000, outage: null });
  });

  it('is found by an object that has gone', () => {
    const tab = frozen();
    tab.respond = () => ({ items: objects(2), loaded: true, failure: null });
    tab.wait(50);
    expect(tab.view().outage).toMatchObject({ cause: 'stale' });
  });

  it('holds the time to a minute after its last sign of life while it is unverified', () => {
    const tab = frozen();
    tab.sendRequests = () => undefined;
    tab.jumpMs = 1_500_000;
    tab.read();
    expect(tab.view().now).toBe(EPOCH + 60_000);
  });

  it('is not one that delivers the change a moment later', () => {
    const tab = frozen();
    const { id } = tab.watch(NODES);
    tab.wait(40);
    tab.deliver(NODES, objects(3, '2'));
    tab.wait(120);
    expect(tab.view()).toMatchObject({ now: EPOCH + 160_000, outage: null });
    expect(tab.watch(NODES).id).toBe(id);
  });

  it('has over a minute to deliver in a hidden page', () => {
    const tab = frozen();
    const { id } = tab.watch(NODES);
    tab.tracker.isPageHidden = true;
    tab.wait(110);
    expect(tab.view().outage).toBeNull();
    expect(tab.watch(NODES).id).toBe(id);
    tab.wait(5);
    expect(tab.view().outage).toMatchObject({ cause: 'stale' });
  });

  it('starts again, with no warning, when it cannot be verified', () => {
    const tab = frozen();
    const { id } = tab.watch(NODES);
    tab.respond = () => ({ items: [], loaded: false, failure: 'failed' });
    tab.wait(45);
    expect(tab.watch(NODES).id).not.toBe(id);
    expect(tab.view().outage).toBeNull();
  });

  it('costs a quiet list one request in 40 s, and a busy list or a named object none', () => {
    const tab = open(NODES, POOLS, ADMIN_ACKS);
    tab.deliver(POOLS, poolOf(3));
    tab.deliver(ADMIN_ACKS, objects(1));
    for (let step = 0; step < 12; step++) {
      tab.deliver(NODES, objects(3, String(step)));
      tab.wait(10);
    }
    expect(tab.requests.map(({ query }) => query)).toEqual([POOLS, POOLS, POOLS]);
    expect(tab.view()).toMatchObject({ now: EPOCH + 120_000, outage: null });
  });
});

describe('a paged list', () => {
  it('is partial until its last page', () => {
    const tab = open(ALL_BUDGETS);
    const states = [250, 500, 600].map((count) => {
      tab.deliver(ALL_BUDGETS, objects(count));
      return tab.source(ALL_BUDGETS).state;
    });
    expect(states).toEqual(['partial', 'partial', 'ready']);
  });

  it('keeps the last whole list, and the time, while it arrives again', () => {
    const tab = open(NODES);
    tab.deliver(NODES, objects(600));
    const { snapshot } = tab.view();
    for (const count of [250, 500]) {
      tab.deliver(NODES, objects(count));
      tab.wait(10);
      expect(tab.view()).toMatchObject({ now: EPOCH, outage: null });
      expect(tab.view().snapshot).toBe(snapshot);
    }
    tab.deliver(NODES, objects(601));
    expect(tab.source(NODES).items).toHaveLength(601);
    expect(tab.view().now).toBe(EPOCH + 20_000);
  });

  it('is called stale when that takes long', () => {
    const tab = open(NODES);
    tab.deliver(NODES, objects(600));
    tab.deliver(NODES, objects(250));
    tab.wait(40);
    expect(tab.view().outage).toMatchObject({ cause: 'stale' });
  });

  it.each([
    ['the pools count as many nodes', (tab) => tab.deliver(POOLS, poolOf(500))],
    ['an item changes', (tab) => tab.deliver(NODES, objects(500, '2'))],
    ['no page follows in a minute', (tab) => tab.wait(60)],
  ])('that ends exactly on a page is whole once %s', (_, prove) => {
    const tab = open(NODES, POOLS);
    tab.deliver(POOLS, poolOf(501));
    tab.deliver(NODES, objects(500));
    expect(tab.source(NODES).state).toBe('partial');
    prove(tab);
    expect(tab.source(NODES).state).toBe('ready');
  });

  it('stays partial when its next page keeps failing', () => {
    const tab = open(NODES);
    for (let round = 0; round < 8; round++) {
      const page = objects(250);
      tab.deliver(NODES, page);
      expect(tab.source(NODES).state).toBe('partial');
      tab.deliver(NODES, page, 'failed');
      tab.wait(15);
      expect(tab.source(NODES).state).toBe('partial');
    }
  });

  it('that never arrives whole again is kept, and marked as stale', () => {
    const tab = open(NODES);
    tab.deliver(NODES, objects(600));
    for (let round = 0; round < 8; round++) {
      const page = objects(250);
      tab.deliver(NODES, page);
      tab.deliver(NODES, page, 'failed');
      tab.wait(15);
    }
    expect(tab.source(NODES).items).toHaveLength(600);
    expect(tab.view().outage).toMatchObject({ cause: 'stale' });
  });
});

describe('a source that cannot be read', () => {
  it.each(['forbidden', 'absent', 'failed'])('is %s at once', (failure) => {
    const tab = open(NODES);
    tab.refuse(NODES, failure);
    expect(tab.source(NODES)).toMatchObject({ state: failure, items: [] });
  });

  it('is no outage when it is ClusterVersion that is forbidden', () => {
    const tracker = new ClusterTracker(0);
    tracker.follow([CLUSTER_VERSION], 0);
    tracker.receive(tracker.watches[0], { items: [], loaded: false, failure: 'forbidden' }, 0);
    for (const at of [0, 60_000, 120_000]) {
      tracker.receiveTime({ time: EPOCH + at, version: undefined }, at);
      expect(tracker.viewAt(at)).toMatchObject({ now: EPOCH + at, outage: null });
    }
    expect(read(tracker.viewAt(120_000).snapshot, CLUSTER_VERSION).state).toBe('forbidden');
  });

  it('has failed after 30 s without an answer, and is then asked again', () => {
    const tab = open(NODES);
    const { id } = tab.watch(NODES);
    tab.wait(25);
    expect(tab.source(NODES).state).toBe('loading');
    tab.wait(35);
    expect(tab.source(NODES).state).toBe('failed');
    expect(tab.watch(NODES).id).not.toBe(id);
  });

  it('loses its data when the error lasts while the API server answers', () => {
    const tab = open(NODES);
    const nodes = objects(3);
    tab.deliver(NODES, nodes);
    tab.deliver(NODES, nodes, 'forbidden');
    tab.wait(25);
    expect(tab.source(NODES).state).toBe('ready');
    tab.wait(5);
    expect(tab.source(NODES)).toMatchObject({ state: 'forbidden', items: [] });
    expect(tab.view()).toMatchObject({ now: EPOCH + 30_000, outage: null });
  });
});

describe('a named object', () => {
  it('is watched afresh when its watch keeps an error', () => {
    const tab = open(ADMIN_ACKS);
    const { id } = tab.watch(ADMIN_ACKS);
    tab.deliver(ADMIN_ACKS, objects(1));
    tab.deliver(ADMIN_ACKS, objects(1), 'failed');
    tab.wait(5);
    expect(tab.watch(ADMIN_ACKS).id).not.toBe(id);
    expect(tab.source(ADMIN_ACKS)).toMatchObject({ state: 'ready', items: objects(1) });
  });

  it('is seen when it appears later, with no restart meanwhile', () => {
    const tab = open(ADMIN_ACKS);
    const { id } = tab.watch(ADMIN_ACKS);
    tab.refuse(ADMIN_ACKS, 'absent');
    tab.wait(120);
    expect(tab.watch(ADMIN_ACKS).id).toBe(id);
    tab.deliver(ADMIN_ACKS, objects(1));
    expect(tab.source(ADMIN_ACKS).state).toBe('ready');
  });
});

it('keeps the identity of whatever has not changed', () => {
  const tab = open(NODES);
  const nodes = objects(3);
  tab.deliver(NODES, nodes);
  const view = tab.view();
  tab.deliver(NODES, [...nodes]);
  expect(tab.view()).toBe(view);

  tab.deliver(CLUSTER_VERSION, version('2'));
  expect(tab.view().snapshot).not.toBe(view.snapshot);
  expect(tab.source(NODES)).toBe(read(view.snapshot, NODES));
});

it('starts a watch afresh when its query is dropped and wanted again', () => {
  const tab = open(NODES);
  const { id } = tab.watch(NODES);
  tab.tracker.follow([CLUSTER_VERSION], 30);
  tab.tracker.follow([CLUSTER_VERSION, NODES], 60);
  expect(tab.watch(NODES).id).not.toBe(id);
});

it('calls alerts partial where their reply says that it lacks some', () => {
  const tab = open(ALERTS);
  tab.tracker.receive(tab.watch(ALERTS), { items: [], loaded: true, failure: null, isPartial: true }, 0);
  expect(tab.source(ALERTS).state).toBe('partial');
});
