/** The data had stopped arriving. */
export interface Outage {
  /** `stale`: the API server answers, but the data has not caught up with it. */
  cause: 'unreachable' | 'stale';
  /** How long ago the data was last known to be current. */
  ageMs: number;
}

/** Where the objects came from. Only the caller knows that. */
export interface Origin {
  type: 'console' | 'cluster' | 'dump';
  /** The console's host, or the names of the files. */
  name?: string;
  /** Sentences about clocks that disagree. They matter because every duration depends on the clock that was used. */
  clockWarnings?: string[];
  outage?: Outage | null;
}
