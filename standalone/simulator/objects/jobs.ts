import type { Scene } from '../scene/scene';
import { NEVER } from '../spans';
import { controlledBy, type Identity, steadyTrack, type Track } from '../track';

export interface JobRun {
  name: string;
  /** It takes no time. */
  at: number;
  failed: boolean;
}

const FAILURE = { reason: 'BackoffLimitExceeded', message: 'Job has reached the specified backoff limit' };

/** A CronJob, and the Job of each of its runs. */
export function cronJobTracks(
  { clock, random }: Scene,
  { namespace, name, image }: { namespace: string; name: string; image: string },
  runs: readonly JobRun[],
): Track[] {
  const cronJob: Identity = { apiVersion: 'batch/v1', kind: 'CronJob', namespace, name };
  const spec = {
    backoffLimit: 0,
    template: { spec: { restartPolicy: 'Never', containers: [{ name, image }] } },
  };
  const jobTrack = ({ name: jobName, at, failed }: JobRun): Track => ({
    ...cronJob,
    kind: 'Job',
    name: jobName,
    created: at,
    moments: () => [],
    bodyAt() {
      const time = clock.stamp(at);
      // An API server accepts a final condition only after the one that announces it.
      const types = failed ? ['FailureTarget', 'Failed'] : ['SuccessCriteriaMet', 'Complete'];
      return {
        metadata: { ownerReferences: [controlledBy(random, cronJob)] },
        spec,
        status: {
          startTime: time,
          ...(failed ? { failed: 1 } : { succeeded: 1, completionTime: time }),
          conditions: types.map((type) => ({
            type,
            status: 'True',
            ...(failed && FAILURE),
            lastTransitionTime: time,
          })),
        },
      };
    },
  });
  const schedule = { spec: { schedule: '@daily', jobTemplate: { spec } } };
  return [steadyTrack(cronJob, { from: clock.born, until: NEVER }, schedule), ...runs.map(jobTrack)];
}
