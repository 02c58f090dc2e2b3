import { HttpError } from './console-fetch';

export interface WatchResult {
  data: unknown;
  loaded: boolean;
  loadError: unknown;
}

/** Changes some of a watch's result and leaves the rest, as the console's reducer does. */
export type Update = (change: Partial<WatchResult>) => void;

export const noModel = (data: unknown): WatchResult => ({
  data,
  loaded: true,
  loadError: Object.assign(new Error('Model does not exist'), { name: 'NoModelError' }),
});

/** The console knows of a missing CRD from discovery; here it shows as a 404 that is not a Status. */
export const isUnknownKind = (error: unknown): boolean =>
  error instanceof HttpError && error.code === 404 && error.json === undefined;

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
