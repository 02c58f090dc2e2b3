// One look at the cluster, from a page that does not have the tab open.
import { getI18n } from 'react-i18next';
import type { Assessment } from '../../assessment/assess';
import { keptFields } from '../../cluster/kept-fields';
import { CLUSTER_VERSION, INFRASTRUCTURE, NODES, POOLS } from '../../cluster/queries';
import { type Query, type Snapshot, type SnapshotEntry, snapshotOf } from '../../cluster/snapshot';
import type { Translate } from '../../shared/text';
import { updateOf } from '../../update/read-update';
import type { Update } from '../../update/update';
import { listOnce, readTime } from '../../watch/requests';
import { isNotifyOn } from '../common/notify-setting';
import { translator } from '../common/translator';
import { awaitsNews, keptAnnounced } from './announced';

const NAMESPACE = 'plugin__update-status-plugin';
const TIMEOUT_MS = 20_000;
/** A look stays good for this many times as long as it took, which spares a large cluster's API. */
const REST = { factor: 10, leastMs: 10_000, mostMs: 120_000 };

export interface Glance {
  /** Undefined on an idle cluster, which costs a few small requests and none of the tab's code. */
  assessment: Assessment | undefined;
  update: Update;
  t: Translate;
}

async function loadTranslate(): Promise<Translate> {
  const i18n = getI18n();
  await i18n.loadNamespaces(NAMESPACE);
  return translator(i18n.getFixedT(null, NAMESPACE), i18n);
}

const entryOf = async (query: Query): Promise<SnapshotEntry> => ({ query, ...(await listOnce(query)) });

/** Enough to tell whether anything is requested or running. */
async function readOutline(): Promise<{ outline: Snapshot; time: number }> {
  const [{ time, version }, pools, infrastructure] = await Promise.all([
    readTime(AbortSignal.timeout(TIMEOUT_MS)),
    entryOf(POOLS),
    entryOf(INFRASTRUCTURE),
  ]);
  const items = version ? [keptFields('ClusterVersion', version)] : [];
  const ofVersion: SnapshotEntry = { query: CLUSTER_VERSION, state: version ? 'ready' : 'forbidden', items };
  // Where no pool speaks for the nodes, as on a hosted cluster, they have to speak for themselves.
  const nodes = pools.items.length > 0 ? [] : [await entryOf(NODES)];
  return { outline: snapshotOf([ofVersion, pools, infrastructure, ...nodes]), time };
}

async function look(): Promise<Glance> {
  const [t, { outline, time }] = await Promise.all([loadTranslate(), readOutline()]);
  const update = updateOf(outline);
  const isAwaited = isNotifyOn() && awaitsNews(keptAnnounced.read(), time);
  if (update.stage === 'none' && !isAwaited) return { assessment: undefined, update, t };
  const { assessOnce } = await import(
    /* webpackMode: "lazy", webpackChunkName: "exposed-UpdateStatusTab" */ '../tabs'
  );
  return { assessment: await assessOnce(outline, time, t), update, t };
}

let latest: { result: Promise<Glance>; goodUntil: number } | undefined;

/** Overview and Notify me share each look. */
export function glance(): Promise<Glance> {
  const start = performance.now();
  if (latest && start < latest.goodUntil) return latest.result;
  const current = { result: look(), goodUntil: Infinity };
  const rest = (): void => {
    const end = performance.now();
    current.goodUntil = end + Math.min(Math.max(REST.leastMs, REST.factor * (end - start)), REST.mostMs);
  };
  current.result.then(rest, () => (current.goodUntil = 0));
  latest = current;
  return current.result;
}
