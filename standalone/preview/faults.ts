import { EventEmitter, once } from 'node:events';
import type { Kind } from '../../src/cluster/kinds';
import { type FaultSettings, NO_FAULTS } from './preview-state';
import { Refusal } from './refusal';

/** Stands for the 404 that an API server gives for a kind that it does not know. */
export class UnknownKind extends Error {}

const silencesWatches = ({ outage }: FaultSettings): boolean => outage === 'frozen' || outage === 'stale';

/** The ways in which the simulated API server is failing. Emits `disconnect` when its watches must drop. */
export class Faults extends EventEmitter {
  settings = NO_FAULTS;

  constructor() {
    super();
    // Every open watch and every frozen request listens.
    this.setMaxListeners(0);
  }

  get areWatchesSilent(): boolean {
    return silencesWatches(this.settings);
  }

  set(settings: FaultSettings): void {
    const wereSilent = this.areWatchesSilent;
    this.settings = settings;
    this.emit('change');
    // A watch that has lost events cannot go on.
    if (settings.outage === 'down' || (wereSilent && !silencesWatches(settings))) this.emit('disconnect');
  }

  /** Waits while the server is frozen, then throws if a request for this kind is to fail. */
  async admit(kind: Kind): Promise<void> {
    while (this.settings.outage === 'frozen') await once(this, 'change');
    const { outage, forbidden, absent } = this.settings;
    if (outage === 'down') throw new Refusal(502, 'The API server is down.');
    if (outage === 'not-found' && kind === 'ClusterVersion')
      throw new Refusal(404, 'ClusterVersion not found.');
    if (forbidden.includes(kind)) throw new Refusal(403, `This user cannot read ${kind} objects.`);
    if (absent.includes(kind)) throw new UnknownKind();
  }
}
