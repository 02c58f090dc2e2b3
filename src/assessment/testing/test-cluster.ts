import { english } from '../../../standalone/english';
import { gather } from '../../../standalone/gather';
import type { Kind, ObjectOf } from '../../cluster/kinds';
import type { ClusterObject, Condition, MachineConfigPool } from '../../cluster/objects';
import { matchesQuery, type ObjectList, type Query, type SourceState } from '../../cluster/snapshot';
import { assess } from '../assess';
import { diagnose } from '../diagnose';
import { ago, condition, NOW, object, type Said } from './objects';

export const OLD = '4.20.8';
export const NEW = '4.20.11';

const MC = 'machineconfiguration.openshift.io';

export const release = (version: string) => ({ version, image: `example.com/release@sha256:${version}` });

type Conditioned = { status?: { conditions?: Condition[] | null } };

function setCondition(target: Conditioned, next: Condition) {
  const others = target.status?.conditions?.filter(({ type }) => type !== next.type) ?? [];
  target.status = { ...target.status, conditions: [...others, next] };
}

/** A small cluster to describe step by step; clusters.ts has the starting points. Times are minutes ago. */
export class TestCluster {
  readonly objects: ClusterObject[] = [];
  private readonly unreadable = new Map<Kind, SourceState>();

  /** A Deployment replaces its namesake, since the starting points have those of the controllers. */
  add(...objects: ClusterObject[]) {
    for (const { kind, metadata } of objects) if (kind === 'Deployment') this.remove(kind, metadata.name);
    this.objects.push(...objects);
    return this;
  }

  remove(kind: Kind, ...names: string[]) {
    const kept = this.objects.filter((item) => item.kind !== kind || !names.includes(item.metadata.name));
    this.objects.splice(0, Infinity, ...kept);
    return this;
  }

  get<K extends Kind>(kind: K, name: string) {
    const found = this.objects.find((item) => item.kind === kind && item.metadata.name === name);
    if (!found) throw new Error(`The test cluster has no ${kind} ${name}`);
    return found as ObjectOf[K];
  }

  edit<K extends Kind>(kind: K, name: string, change: (found: ObjectOf[K]) => unknown) {
    change(this.get(kind, name));
    return this;
  }

  without(kind: Kind, state: SourceState = 'forbidden') {
    this.unreadable.set(kind, state);
    return this;
  }

  versionSays(state: string, said?: Said) {
    return this.edit('ClusterVersion', 'version', (found) => setCondition(found, condition(state, said)));
  }

  versionSpec(spec: ObjectOf['ClusterVersion']['spec']) {
    return this.edit('ClusterVersion', 'version', (found) => (found.spec = { ...found.spec, ...spec }));
  }

  request(version: string) {
    return this.versionSpec({ desiredUpdate: release(version) });
  }

  /** Failing=Unknown, as the cluster words it. */
  callsOverdue(names: string) {
    const message = `waiting on ${names} over 30 minutes which is longer than expected`;
    return this.versionSays('Failing=Unknown', { minutes: 1, reason: 'SlowClusterOperator', message });
  }

  operatorSays(name: string, state: string, said?: Said) {
    return this.edit('ClusterOperator', name, (found) => setCondition(found, condition(state, said)));
  }

  poolSays(name: string, state: string, said?: Said) {
    return this.edit('MachineConfigPool', name, (found) => setCondition(found, condition(state, said)));
  }

  poolSpec(name: string, spec: MachineConfigPool['spec']) {
    return this.edit('MachineConfigPool', name, (found) => (found.spec = { ...found.spec, ...spec }));
  }

  nodeSays(name: string, state: string, said?: Said) {
    return this.edit('Node', name, (found) => setCondition(found, condition(state, said)));
  }

  /** A pool that selects the role of its own name. */
  addPool(name: string) {
    const configuration = { name: `rendered-${name}-old` };
    const nodeSelector = { matchLabels: { [`node-role.kubernetes.io/${name}`]: '' } };
    const status = { configuration, conditions: [condition('Updated=True')] };
    return this.add(object('MachineConfigPool', name, { spec: { nodeSelector, configuration }, status }));
  }

  /** `worker-1` has the role worker, and any others given. */
  addNode(name: string, ...roles: string[]) {
    const node = object('Node', name, { status: { conditions: [condition('Ready=True')] } });
    const all = [name.split('-')[0], ...roles];
    node.metadata.labels = Object.fromEntries(all.map((role) => [`node-role.kubernetes.io/${role}`, '']));
    return this.add(node).settle(name, 'old');
  }

  addWindowsNode(name: string) {
    return this.addNode(name).edit('Node', name, ({ metadata }) => {
      metadata.labels = { 'kubernetes.io/os': 'windows' };
    });
  }

  annotate(name: string, values: Record<string, string>) {
    const entries = Object.entries(values).map(([key, value]) => [`${MC}/${key}`, value]);
    return this.edit('Node', name, ({ metadata }) => {
      metadata.annotations = { ...metadata.annotations, ...Object.fromEntries(entries) };
    });
  }

  /** With no minutes the node lacks the taint, as most real ones do, and so nothing dates the cordon. */
  cordoned(name: string, minutes?: number) {
    const taints =
      minutes === undefined ? [] : [{ key: 'node.kubernetes.io/unschedulable', timeAdded: ago(minutes) }];
    return this.edit('Node', name, (found) => (found.spec = { unschedulable: true, taints }));
  }

  down(name: string, minutes: number) {
    return this.nodeSays(name, 'Ready=Unknown', { minutes, message: 'Kubelet stopped posting node status.' });
  }

  /** Its turn has come, and its daemon has not begun. */
  picked(name: string) {
    return this.annotate(name, { desiredConfig: this.configOf(name, 'new') });
  }

  draining(name: string, minutes?: number) {
    const desiredDrain = `drain-${this.configOf(name, 'new')}`;
    return this.picked(name).cordoned(name, minutes).annotate(name, { state: 'Working', desiredDrain });
  }

  applying(name: string, minutes?: number) {
    const lastAppliedDrain = `drain-${this.configOf(name, 'new')}`;
    return this.draining(name, minutes).annotate(name, { lastAppliedDrain });
  }

  rebooting(name: string, minutes: number) {
    return this.applying(name, minutes + 3)
      .annotate(name, { 'post-config-action': 'Rebooting' })
      .down(name, minutes);
  }

  done(name: string, minutes: number) {
    return this.settle(name, 'new').nodeSays(name, 'Ready=True', { minutes });
  }

  /** It fails where it stands, and degrades its pool. */
  failed(name: string, reason: string, minutes: number) {
    const pool = name.split('-')[0]!;
    return this.picked(name)
      .annotate(name, { state: 'Degraded', reason })
      .poolSays(pool, 'NodeDegraded=True', { minutes, message: `Node ${name} is reporting: "${reason}"` })
      .poolSays(pool, 'Degraded=True', { minutes });
  }

  /** Reads the cluster with the queries that the tab would make. */
  snapshot(objects = this.objects) {
    const list = async (query: Query): Promise<ObjectList> => {
      const state = this.unreadable.get(query.kind);
      if (state) return { state, items: [] };
      const items = objects.filter((item) => item.kind === query.kind && matchesQuery(query, item));
      return { state: query.name && items.length === 0 ? 'absent' : 'ready', items: structuredClone(items) };
    };
    return gather({ now: async () => NOW, list, watch: () => undefined }, NOW);
  }

  async diagnose(objects = this.objects) {
    return diagnose(await this.snapshot(objects), NOW, english);
  }

  async assess(objects = this.objects) {
    return assess(await this.snapshot(objects), NOW, english);
  }

  private configOf(node: string, age: 'old' | 'new') {
    return `rendered-${node.split('-')[0]}-${age}`;
  }

  private settle(name: string, age: 'old' | 'new') {
    const config = this.configOf(name, age);
    return this.edit('Node', name, (found) => (found.spec = {})).annotate(name, {
      currentConfig: config,
      desiredConfig: config,
      state: 'Done',
      desiredDrain: `uncordon-${config}`,
      lastAppliedDrain: `uncordon-${config}`,
    });
  }
}
