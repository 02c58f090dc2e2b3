// What the server and the stand-in console tell each other.
import type { Kind } from '../../src/cluster/kinds';
import type { Origin } from '../../src/cluster/snapshot';

export { TAB_PATH } from '../../src/shared/tab-path';
export const STATE_PATH = '/preview/state';
export const CONTROL_PATH = '/preview/control';
export const KUBERNETES_PATH = '/api/kubernetes';
export const PROMETHEUS_PATH = '/api/prometheus';

/** `not-found` is a 404 for ClusterVersion alone; under `stale`, requests work and watches are silent. */
export const OUTAGES = ['none', 'down', 'frozen', 'not-found', 'stale'] as const;

export interface FaultSettings {
  outage: (typeof OUTAGES)[number];
  forbidden: Kind[];
  /** Kinds whose CRD is missing; for Alert, a cluster without monitoring. */
  absent: Kind[];
  /** Kinds whose open watches deliver nothing more, while requests and new watches work. */
  silent: Kind[];
  /** The wait before each page of a list but the first. */
  pageDelayMs: number;
  /** As consoles up to 4.21 do, show an error in place of the tab while ClusterVersion cannot be read. */
  replacesTab: boolean;
}

export const NO_FAULTS: FaultSettings = {
  outage: 'none',
  forbidden: [],
  absent: [],
  silent: [],
  pageDelayMs: 0,
  replacesTab: false,
};

/** A POST to CONTROL_PATH, or a message to STATE_PATH. A scenario starts at its `showAt`, with no faults. */
export interface Control extends Partial<FaultSettings> {
  scenario?: string;
  minute?: number;
  speed?: number;
  paused?: boolean;
  /** Drops every watch, so that each list starts again from its first page. */
  reconnect?: boolean;
}

export interface SimulatorState extends FaultSettings {
  type: 'simulator';
  scenarios: { id: string; title: string }[];
  scenario: string;
  minute: number;
  minutes: number;
  speed: number;
  paused: boolean;
}

export type PreviewState =
  | SimulatorState
  | { type: 'dump'; origin: Origin; capturedAt: string; target?: string | undefined }
  | { type: 'cluster' };
