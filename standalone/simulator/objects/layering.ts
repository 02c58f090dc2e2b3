import type { PoolPlan } from '../plan/plan';
import { imageNamed } from '../releases';
import { MACHINE_CONFIG_NAMESPACE } from '../scene/deployments';
import type { Scene } from '../scene/scene';
import { NEVER, type Span } from '../spans';
import type { Track } from '../track';

const API_VERSION = 'machineconfiguration.openshift.io/v1';
const PUSH_SPEC = 'registry.example.com/os/layered:latest';

export const layeredImage = (config: string): string => imageNamed('os/layered', config);

export const buildName = ({ name, newConfig }: PoolPlan, attempt = 0): string =>
  `${name}-${newConfig.slice(-32, attempt === 0 ? undefined : -attempt)}`;

function buildTrack(
  { clock }: Scene,
  pool: PoolPlan,
  name: string,
  span: Span,
  outcome: 'Succeeded' | 'Failed',
): Track {
  return {
    apiVersion: API_VERSION,
    kind: 'MachineOSBuild',
    name,
    created: span.from,
    moments: () => [span.until],
    bodyAt(minute) {
      const ended = minute >= span.until;
      const state = ended ? outcome : 'Building';
      const conditions = ['Prepared', 'Building', 'Failed', 'Interrupted', 'Succeeded'].map((type) => ({
        type,
        status: type === state ? 'True' : 'False',
        reason: type,
        message: type === state ? `Build ${type === 'Building' ? 'in progress' : type.toLowerCase()}` : '',
        lastTransitionTime: clock.stamp(
          ended && (type === state || type === 'Building') ? span.until : span.from,
        ),
      }));
      return {
        spec: {
          machineConfig: { name: pool.newConfig },
          machineOSConfig: { name: pool.name },
          renderedImagePushSpec: PUSH_SPEC,
        },
        status: {
          conditions,
          builder: {
            imageBuilderType: 'Job',
            job: {
              group: 'batch',
              resource: 'jobs',
              namespace: MACHINE_CONFIG_NAMESPACE,
              name: `build-${name}`,
            },
          },
          buildStart: clock.stamp(span.from),
          ...(ended && { buildEnd: clock.stamp(span.until) }),
          ...(state === 'Succeeded' && { digestedImagePushSpec: layeredImage(pool.newConfig) }),
        },
      };
    },
  };
}

function buildTracks(scene: Scene, pool: PoolPlan, build: Span): Track[] {
  const [failure] = pool.buildFailures;
  if (!failure) return [buildTrack(scene, pool, buildName(pool), build, 'Succeeded')];
  // A failed build cannot change: the admin deletes it, and another is made.
  return [
    {
      ...buildTrack(scene, pool, buildName(pool), { from: build.from, until: failure.from }, 'Failed'),
      deleted: failure.until,
    },
    buildTrack(scene, pool, buildName(pool, 1), { from: failure.until, until: build.until }, 'Succeeded'),
  ];
}

export function layeringTracks(scene: Scene): Track[] {
  return scene.pools.flatMap((pool): Track[] => {
    const { name, build } = pool;
    if (!build) return [];
    const config: Track = {
      apiVersion: API_VERSION,
      kind: 'MachineOSConfig',
      name,
      created: scene.clock.born,
      moments: () => [build.until],
      bodyAt: (minute) => ({
        spec: {
          machineConfigPool: { name },
          imageBuilder: { imageBuilderType: 'Job' },
          renderedImagePushSecret: { name: 'os-image-push' },
          renderedImagePushSpec: PUSH_SPEC,
        },
        status: {
          currentImagePullSpec: layeredImage(minute >= build.until ? pool.newConfig : pool.oldConfig),
        },
      }),
    };
    return build.from === NEVER ? [config] : [config, ...buildTracks(scene, pool, build)];
  });
}
