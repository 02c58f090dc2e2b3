import type { Origin } from '../../src/cluster/snapshot';
import type { ClusterReader } from '../cluster-reader';
import { ClusterApi } from './cluster-api';
import { Faults } from './faults';
import type { Control, PreviewState } from './preview-state';
import { type Scenario, SimulatedCluster } from './simulated-cluster';

export type PreviewSource =
  | {
      type: 'simulator';
      scenario?: string;
      /** In place of the usual ones. */ scenarios?: readonly Scenario[];
    }
  | { type: 'dump'; reader: ClusterReader; origin: Origin; capturedAt: number; target?: string | undefined }
  | { type: 'cluster'; reader: ClusterReader };

/** What the server needs of any source. Only the simulator can be controlled. */
export interface Backend {
  api: ClusterApi;
  state(): PreviewState;
  control?: (control: Control) => void;
  onViewer?: () => void;
  close?: () => void;
}

export function openBackend(source: PreviewSource): Backend {
  const faults = new Faults();
  if (source.type === 'simulator') {
    const cluster = new SimulatedCluster(faults, source.scenario, source.scenarios);
    return {
      // Simulated nodes hide nothing, and a benchmark needs them at their real size.
      api: new ClusterApi(cluster.playback, faults, ['Node']),
      state: () => cluster.state,
      control: (control) => cluster.control(control),
      onViewer: () => cluster.onViewer(),
      close: () => cluster.playback.close(),
    };
  }
  const api = new ClusterApi(source.reader, faults, []);
  if (source.type === 'cluster') return { api, state: () => ({ type: 'cluster' }) };
  const capturedAt = new Date(source.capturedAt).toISOString();
  return {
    api,
    state: () => ({ type: 'dump', origin: source.origin, capturedAt, target: source.target }),
  };
}
