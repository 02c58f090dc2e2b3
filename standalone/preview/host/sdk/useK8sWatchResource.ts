import type { WatchK8sResource } from '@openshift-console/dynamic-plugin-sdk';
import { useEffect, useMemo, useReducer } from 'react';
import { followList } from './follow-list';
import { followObject } from './follow-object';
import { collectionPath } from './resource-path';
import { noModel, type Update, type WatchResult } from './watch-result';

interface SharedWatch {
  result: WatchResult;
  listeners: Set<() => void>;
  stop: AbortController;
}

// As in the console, identical requests share one watch, which ends when its last user unmounts.
const watches = new Map<string, SharedWatch>();

const emptyData = ({ isList }: WatchK8sResource): unknown => (isList ? [] : {});

function start(resource: WatchK8sResource): SharedWatch {
  const path = collectionPath(resource);
  const data = emptyData(resource);
  const result = path ? { data, loaded: false, loadError: '' } : noModel(data);
  const watch: SharedWatch = { result, listeners: new Set(), stop: new AbortController() };
  const update: Update = (change) => {
    watch.result = { ...watch.result, ...change };
    watch.listeners.forEach((listener) => listener());
  };
  if (path && resource.isList) void followList(path, resource, update, watch.stop.signal);
  else if (path) void followObject(path, resource.name ?? '', update, watch.stop.signal);
  return watch;
}

function subscribe(id: string, listener: () => void): () => void {
  const watch = watches.get(id) ?? start(JSON.parse(id) as WatchK8sResource);
  watches.set(id, watch);
  watch.listeners.add(listener);
  listener();
  return () => {
    watch.listeners.delete(listener);
    if (watch.listeners.size > 0) return;
    watch.stop.abort();
    watches.delete(id);
  };
}

export function useK8sWatchResource(resource: WatchK8sResource | null): [unknown, boolean, unknown] {
  const id = resource && JSON.stringify(resource);
  const [, rerender] = useReducer((count: number) => count + 1, 0);
  useEffect(() => (id ? subscribe(id, rerender) : undefined), [id]);

  const result = id ? watches.get(id)?.result : undefined;
  return useMemo(() => {
    if (!id) return [undefined, true, undefined];
    if (!result) return [emptyData(JSON.parse(id) as WatchK8sResource), false, undefined];
    return [result.data, result.loaded, result.loadError];
  }, [id, result]);
}
