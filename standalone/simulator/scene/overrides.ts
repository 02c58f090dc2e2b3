import type { OperatorPlan } from '../plan/plan';
import { NEVER, type Span } from '../spans';
import { named, type Scene } from './scene';

type Override = Scene['version']['overrides'][number]['overrides'][number];

export const deploymentOverride = ({ namespace, deployment }: OperatorPlan): Override => ({
  kind: 'Deployment',
  group: 'apps',
  namespace,
  name: deployment,
  unmanaged: true,
});

export function addOverrides({ version }: Scene, span: Span, overrides: Override[]): void {
  version.overrides.push({ ...span, overrides });
  version.notUpgradeable.push({
    ...span,
    reason: 'ClusterVersionOverridesSet',
    message:
      'Disabling ownership via cluster version overrides prevents upgrades. Please remove overrides before continuing.',
  });
}

export function addUnmanagedOperator(scene: Scene): void {
  const name = scene.settings.unmanagedOperator;
  if (name === null) return;
  // The overrides start after the release is accepted, since the version operator would otherwise refuse it.
  const from = (scene.targets[0]?.accepted ?? scene.clock.settled) + 0.3;
  addOverrides(scene, { from, until: NEVER }, [
    deploymentOverride(named(scene.operators, name)),
    { kind: 'ClusterOperator', group: 'config.openshift.io', namespace: '', name, unmanaged: true },
  ]);
}
