import { isDeepStrictEqual } from 'node:util';
import type { ClusterObject } from '../../src/cluster/objects';
import type { Clock } from './clock';
import type { Random } from './random';
import { ascending, countUpTo, NEVER, type Span } from './spans';

/** An object without the fields that its track supplies. */
export interface Body {
  metadata?: Record<string, unknown>;
  [field: string]: unknown;
}

/** One object over its whole life. */
export interface Track {
  apiVersion: string;
  kind: string;
  name: string;
  namespace?: string;
  /** The node that a pod runs on, or the object that an event is about, for quick look-ups. */
  node?: string;
  /** Its labels, if they never change, also for quick look-ups. */
  labels?: Record<string, string>;
  /** A pod that never gets past the phase Running, likewise. */
  neverFinishes?: boolean;
  created: number;
  deleted?: number;
  /** Every minute at which it may change, in any order. */
  moments(): readonly number[];
  bodyAt(minute: number): Body;
}

export type Identity = Pick<Track, 'apiVersion' | 'kind' | 'name' | 'namespace'>;

/** An object that exists during a span and never changes. */
export const steadyTrack = (identity: Identity, { from, until }: Span, body: Body): Track => ({
  ...identity,
  created: from,
  deleted: until,
  moments: () => [],
  bodyAt: () => body,
});

export const uidOf = (random: Random, kind: string, name: string, namespace = ''): string =>
  random.uuid(`${kind}/${namespace}/${name}`);

export const controlledBy = (random: Random, { apiVersion, kind, name, namespace }: Identity): object => ({
  apiVersion,
  kind,
  name,
  controller: true,
  uid: uidOf(random, kind, name, namespace),
});

/** Builds each state of a track once, so that an unchanged object keeps its identity. */
export class Recording {
  private moments?: number[];
  private readonly bodies: Body[] = [];
  private readonly objects: ClusterObject[] = [];

  constructor(
    readonly track: Track,
    private readonly clock: Clock,
    private readonly random: Random,
  ) {}

  at(minute: number): ClusterObject | undefined {
    const { created, deleted = NEVER } = this.track;
    if (minute < created || minute >= deleted) return undefined;
    this.moments ??= [
      created,
      ...ascending(new Set(this.track.moments())).filter((moment) => moment > created),
    ];
    const index = countUpTo(this.moments, minute) - 1;
    return (this.objects[index] ??= this.firstEqualTo(index));
  }

  private momentOf(index: number): number {
    return this.moments?.[index] ?? this.track.created;
  }

  private bodyOf(index: number): Body {
    return (this.bodies[index] ??= this.track.bodyAt(this.momentOf(index)));
  }

  // Goes back to the last real change, so that the resourceVersion does not depend on which minutes were read before.
  private firstEqualTo(index: number): ClusterObject {
    let first = index;
    while (first > 0 && !this.objects[first] && isDeepStrictEqual(this.bodyOf(first - 1), this.bodyOf(first)))
      first--;
    return (this.objects[first] ??= this.build(first));
  }

  private build(index: number): ClusterObject {
    const { apiVersion, kind, name, namespace, created } = this.track;
    const { metadata, ...rest } = this.bodyOf(index);
    const age = this.momentOf(index) - this.clock.born;
    // A pod that is made again under the same name is another object.
    const uid = uidOf(this.random, kind, kind === 'Pod' ? `${name}/${created}` : name, namespace);
    return {
      apiVersion,
      kind,
      metadata: {
        name,
        ...(namespace && { namespace }),
        uid,
        resourceVersion: String(Math.floor(age * 6000) + index + 1),
        creationTimestamp: this.clock.stamp(created),
        ...metadata,
      },
      ...rest,
    };
  }
}
