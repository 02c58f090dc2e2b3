import { Playback } from '../simulator/playback';
import { SCENARIOS } from '../simulator/scenarios';
import { simulate } from '../simulator/simulate';
import { UserError } from '../user-error';
import type { Faults } from './faults';
import { type Control, NO_FAULTS, type SimulatorState } from './preview-state';

export type Scenario = (typeof SCENARIOS)[number];

/** A playing simulation, and the controls over it. */
export class SimulatedCluster {
  readonly playback: Playback;
  private scenario: Scenario;
  private awaitsViewer = true;

  constructor(
    private readonly faults: Faults,
    id: string | undefined,
    private readonly scenarios: readonly Scenario[] = SCENARIOS,
  ) {
    this.scenario = this.find(id ?? scenarios[0]?.id);
    this.playback = new Playback(simulate(this.scenario.spec), {
      minute: this.scenario.showAt,
      paused: true,
    });
  }

  get state(): SimulatorState {
    const { minute, minutes, speed, paused } = this.playback;
    const scenarios = this.scenarios.map(({ id, title }) => ({ id, title }));
    return {
      type: 'simulator',
      scenarios,
      scenario: this.scenario.id,
      minute,
      minutes,
      speed,
      paused,
      ...this.faults.settings,
    };
  }

  /** Starts playing, so that the update is not over before anyone has opened the page. */
  onViewer(): void {
    if (this.awaitsViewer) this.control({ paused: false });
  }

  control({ scenario, minute, speed, paused, reconnect, ...faults }: Control): void {
    if (scenario !== undefined) this.scenario = this.find(scenario);
    // Faults come first, so that an outage hides a jump in time that is asked for with it.
    this.faults.set({ ...(scenario === undefined ? this.faults.settings : NO_FAULTS), ...faults });
    if (reconnect) this.faults.emit('disconnect');

    if (speed !== undefined) this.playback.setSpeed(speed);
    if (paused !== undefined) {
      this.awaitsViewer = false;
      this.playback.setPaused(paused);
    }
    if (scenario !== undefined)
      this.playback.load(simulate(this.scenario.spec), minute ?? this.scenario.showAt);
    else if (minute !== undefined) this.playback.seek(minute);
  }

  private find(id: string | undefined): Scenario {
    const scenario = this.scenarios.find((each) => each.id === id);
    if (scenario) return scenario;
    throw new UserError(
      `No scenario "${id}". Choose from: ${this.scenarios.map((each) => each.id).join(', ')}.`,
    );
  }
}
