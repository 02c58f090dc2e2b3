import { mastersOf, type Scene } from '../scene/scene';
import { NEVER } from '../spans';
import { type Body, type Identity, steadyTrack, type Track } from '../track';

/** What the pre-flight check reads and no fault changes, as a healthy cluster has it. */
export function platformSettingTracks(scene: Scene): Track[] {
  const { settings, clock } = scene;
  const steady = (identity: Identity, body: Body): Track =>
    steadyTrack(identity, { from: clock.born, until: NEVER }, body);
  const operator = { apiVersion: 'operator.openshift.io/v1', name: 'cluster' };
  const spec = { managementState: 'Managed' };
  const conditions = [{ type: 'CRDConversionWebhookConfigurationError', status: 'False' }];
  const machine = {
    apiVersion: 'machine.openshift.io/v1beta1',
    kind: 'Machine',
    namespace: 'openshift-machine-api',
  };
  const labels = { 'machine.openshift.io/cluster-api-machine-role': 'master' };
  const scc = { apiVersion: 'security.openshift.io/v1', kind: 'SecurityContextConstraints' };
  const controlPlane = [
    steady({ ...operator, kind: 'KubeAPIServer' }, { spec, status: { conditions } }),
    ...mastersOf(scene).map(({ name }) =>
      steady({ ...machine, name }, { metadata: { labels }, status: { phase: 'Running', nodeRef: { name } } }),
    ),
  ];
  return [
    ...['Authentication', 'Console', 'Network'].map((kind) => steady({ ...operator, kind }, { spec })),
    steady({ ...operator, kind: 'DNS', name: 'default' }, { spec }),
    steady({ ...scc, name: 'anyuid' }, { priority: 10, groups: ['system:cluster-admins'] }),
    steady({ ...scc, name: 'restricted-v2' }, { runAsUser: { type: 'MustRunAsRange' } }),
    ...(settings.topology === 'hosted' ? [] : controlPlane),
  ];
}
