import type { Scene } from '../scene/scene';
import type { Track } from '../track';
import { alertTracks } from './alerts';
import { budgetTracks } from './budgets';
import { clusterVersionTrack } from './cluster-version';
import { configurationTracks } from './configuration';
import { eventTracks } from './events';
import { layeringTracks } from './layering';
import { machineConfigNodeTracks } from './machine-config-nodes';
import { nodeTracks } from './nodes';
import { operatorTracks } from './operators';
import { platformSettingTracks } from './platform-settings';
import { podTracks } from './pods';
import { poolTracks } from './pools';
import { replicaSetTracks } from './replica-sets';
import { workloadTracks } from './workloads';

/** Every object that the cluster ever has. */
export const tracksOf = (scene: Scene): Track[] => [
  clusterVersionTrack(scene),
  ...configurationTracks(scene),
  ...platformSettingTracks(scene),
  ...operatorTracks(scene),
  ...poolTracks(scene),
  ...layeringTracks(scene),
  ...nodeTracks(scene),
  ...machineConfigNodeTracks(scene),
  ...workloadTracks(scene),
  ...replicaSetTracks(scene),
  ...podTracks(scene),
  ...budgetTracks(scene),
  ...eventTracks(scene),
  ...alertTracks(scene),
  ...scene.extras,
];
