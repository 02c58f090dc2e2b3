import { choiceAt } from '../random';
import type { Target } from '../plan/plan';
import { releaseId, type SimulatedRelease } from '../releases';
import type { Scene } from '../scene/scene';
import { after, type Span } from '../spans';
import type { FaultDefinition } from './fault';

/** What ReleaseAccepted says while it is False. */
export interface Refusal {
  reason: string;
  message: string;
}

export const VERSION = 'ClusterVersion/version';
/** How long the version operator works on a request before it refuses it. */
export const CHECKING = 0.3;

export function failedPrecondition(
  release: SimulatedRelease,
  name: string,
  reason: string,
  text: string,
): Refusal {
  return {
    reason: 'PreconditionChecks',
    message: `Preconditions failed for payload loaded ${releaseId(release)}: Precondition "${name}" failed because of "${reason}": ${text}`,
  };
}

export function refuse(scene: Scene, span: Span, refusal: Refusal): void {
  // The refusal stands until the next try succeeds.
  scene.version.refusals.push({ from: span.from, until: choiceAt(scene.targets, 0).accepted, ...refusal });
  scene.alerts.push({
    ...after(60, span),
    labels: { alertname: 'ClusterReleaseNotAccepted', severity: 'warning' },
    summary: 'The desired cluster release has not been accepted for at least an hour.',
  });
}

/** A fault that holds a request, and shows `delay` minutes after it. */
export const requestFault = (
  name: string,
  title: string,
  delay: number,
  show: (scene: Scene, target: Target, span: Span) => string[],
): FaultDefinition => ({
  name,
  title,
  grace: null,
  inject(healthy) {
    const { requested } = choiceAt(healthy.targets, 0, 'request for a release');
    return {
      start: requested + delay,
      holds: { release: requested },
      show: (scene, span) => show(scene, choiceAt(scene.targets, 0), span),
    };
  },
});
