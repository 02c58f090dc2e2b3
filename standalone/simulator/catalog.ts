import { API_RESOURCES, type Kind } from '../../src/cluster/kinds';
import type { ClusterObject } from '../../src/cluster/objects';
import { selects } from '../../src/cluster/selectors';
import { matchesQuery, type ObjectList, type Query } from '../../src/cluster/snapshot';
import type { Scene } from './scene/scene';
import { NEVER } from './spans';
import { Recording, type Track } from './track';

const NOT_ON_HOSTED: Kind[] = [
  'MachineConfigPool',
  'MachineConfig',
  'MachineOSConfig',
  'MachineOSBuild',
  'MachineHealthCheck',
];
/** An add-on's kind (the key) is served only if the cluster has an object of the kind in the value. */
const ADD_ON_KINDS: Partial<Record<Kind, Kind>> = {
  VirtualMachineInstance: 'VirtualMachineInstance',
  VirtualMachineInstanceMigration: 'VirtualMachineInstance',
  CephCluster: 'CephCluster',
  Module: 'Module',
  NodeMaintenance: 'NodeMaintenance',
};

const objectsOf = (recordings: readonly Recording[], minute: number): ClusterObject[] =>
  recordings.map((recording) => recording.at(minute)).filter((object) => object !== undefined);

/** Answers queries as an API server would, at any minute. */
export class Catalog {
  private readonly recordings: Recording[];
  private readonly shelves = new Map<string, Recording[]>();

  constructor(
    private readonly scene: Scene,
    tracks: readonly Track[],
  ) {
    this.recordings = tracks
      .filter(({ created, deleted = NEVER }) => created < deleted)
      .map((track) => new Recording(track, scene.clock, scene.random));
    for (const recording of this.recordings) {
      const { kind, name, namespace, node } = recording.track;
      this.shelve(kind, recording);
      this.shelve(`${kind} named ${name}`, recording);
      if (namespace) this.shelve(`${kind} in ${namespace}`, recording);
      if (node) this.shelve(`${kind} on ${node}`, recording);
    }
  }

  objectsAt(minute: number): ClusterObject[] {
    return objectsOf(this.recordings, minute);
  }

  list(query: Query, minute: number): ObjectList {
    if (!this.serves(query)) return { state: 'absent', items: [] };
    const items = objectsOf(this.candidates(query), minute).filter((object) => matchesQuery(query, object));
    return { state: query.name !== undefined && items.length === 0 ? 'absent' : 'ready', items };
  }

  private shelve(key: string, recording: Recording): void {
    const shelf = this.shelves.get(key);
    if (shelf) shelf.push(recording);
    else this.shelves.set(key, [recording]);
  }

  /** Narrows the search without building an object. */
  private candidates({ kind, name, namespace, labels, fields }: Query): Recording[] {
    const node = fields?.['spec.nodeName'] ?? fields?.['involvedObject.name'];
    const place =
      (name && ` named ${name}`) || (node && ` on ${node}`) || (namespace && ` in ${namespace}`) || '';
    const shelf = this.shelves.get(kind + place) ?? [];
    const wantsFinished = ['Succeeded', 'Failed'].includes(fields?.['status.phase'] ?? '');
    return shelf.filter(
      ({ track }) =>
        !(wantsFinished && track.neverFinishes) &&
        (!labels || !track.labels || selects(labels, track.labels)),
    );
  }

  private serves({ kind, version }: Query): boolean {
    if (kind === 'Alert') return true;
    const { topology, machineConfigNodes } = this.scene.settings;
    const wanted = version ?? API_RESOURCES[kind].version;
    if (kind === 'MachineConfigNode') return topology !== 'hosted' && wanted === machineConfigNodes;
    if (wanted !== API_RESOURCES[kind].version) return false;
    const installed = ADD_ON_KINDS[kind];
    if (installed) return this.shelves.has(installed);
    return topology !== 'hosted' || !NOT_ON_HOSTED.includes(kind);
  }
}
