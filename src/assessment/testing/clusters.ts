// A healthy cluster of three masters and some workers, at each stage of an update from OLD to NEW.
import { MACHINE_CONFIG_CONTROLLER, MACHINE_CONFIG_OPERATOR, VERSION_OPERATOR } from '../../cluster/queries';
import { RELEASE_OPERATORS } from '../../cluster/run-levels';
import type { Query } from '../../cluster/snapshot';
import { ago, condition, LONG_AGO, object } from './objects';
import { NEW, OLD, release, TestCluster } from './test-cluster';

export const names = (role: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${role}-${index}`);

function machineConfig(name: string, version: string, minutes: number) {
  const config = object(
    'MachineConfig',
    name,
    { spec: { osImageURL: `example.com/os:${version}` } },
    minutes,
  );
  config.metadata.annotations = { 'machineconfiguration.openshift.io/release-image-version': version };
  return config;
}

function operator(name: string) {
  const conditions = ['Available=True', 'Degraded=False', 'Progressing=False'].map((state) =>
    condition(state),
  );
  return object('ClusterOperator', name, {
    status: { versions: [{ name: 'operator', version: OLD }], conditions },
  });
}

function addMembers(cluster: TestCluster, pool: string, count: number) {
  cluster.addPool(pool).add(machineConfig(`rendered-${pool}-old`, OLD, LONG_AGO));
  cluster.get('MachineConfigPool', pool).status!.machineCount = count;
  for (const name of names(pool, count)) cluster.addNode(name);
}

const controller = ({ namespace, name }: Query) =>
  object('Deployment', `${namespace}/${name}`, { spec: { replicas: 1 }, status: { availableReplicas: 1 } });

export function idle({ workers = 3 } = {}) {
  const times = { startedTime: ago(LONG_AGO + 30), completionTime: ago(LONG_AGO) };
  const history = [{ ...release(OLD), state: 'Completed', ...times }];
  const cluster = new TestCluster().add(
    object('ClusterVersion', 'version', { status: { desired: release(OLD), history } }),
    object('Infrastructure', 'cluster', { status: { controlPlaneTopology: 'HighlyAvailable' } }),
    object('ConfigMap', 'openshift-config-managed/admin-gates', { data: {} }),
    object('ConfigMap', 'openshift-config/admin-acks', { data: {} }),
    object('Network', 'cluster', { spec: { managementState: 'Managed' } }),
    ...[...RELEASE_OPERATORS.keys()].map(operator),
    ...[VERSION_OPERATOR, MACHINE_CONFIG_OPERATOR, MACHINE_CONFIG_CONTROLLER].map(controller),
  );
  addMembers(cluster, 'master', 3);
  addMembers(cluster, 'worker', workers);
  return cluster.versionSays('Failing=False').versionSays('Progressing=False');
}

/** An idle cluster that is offered a patch and the next minor version. */
export const withOffers = () =>
  idle().edit(
    'ClusterVersion',
    'version',
    ({ status }) => (status!.availableUpdates = [release(NEW), release('4.21.3')]),
  );

function finish(cluster: TestCluster, name: string, minutes: number) {
  cluster.get('ClusterOperator', name).status!.versions = [{ name: 'operator', version: NEW }];
  cluster.operatorSays(name, 'Progressing=False', { minutes });
}

/** The update reached that operator so many minutes ago, 20 after it began, and waits for it alone. */
export function atOperator(name: string, minutes: number, size?: { workers: number }) {
  const cluster = idle(size).request(NEW);
  const status = cluster.get('ClusterVersion', 'version').status!;
  status.desired = release(NEW);
  status.history!.unshift({
    ...release(NEW),
    state: 'Partial',
    verified: true,
    startedTime: ago(minutes + 20),
  });
  for (const [other, { level }] of RELEASE_OPERATORS)
    if (other !== name && level <= RELEASE_OPERATORS.get(name)!.level) finish(cluster, other, minutes);
  const message = `Working towards ${NEW}: 700 of 950 done (73% complete), waiting on ${name}`;
  return cluster
    .operatorSays(name, 'Progressing=True', { minutes })
    .versionSays('Progressing=True', { minutes: minutes + 20, message });
}

/** Both pools got their new target so many minutes ago. */
export function atPools(minutes: number, size?: { workers: number }) {
  const cluster = atOperator('machine-config', minutes, size);
  for (const pool of ['master', 'worker'])
    cluster
      .add(machineConfig(`rendered-${pool}-new`, NEW, minutes))
      .poolSpec(pool, { configuration: { name: `rendered-${pool}-new` } })
      .poolSays(pool, 'Updated=False', { minutes })
      .poolSays(pool, 'Updating=True', { minutes });
  return cluster;
}

function finishPool(cluster: TestCluster, pool: string, minutes: number) {
  for (const name of names(pool, 3)) cluster.done(name, minutes);
  cluster.get('MachineConfigPool', pool).status!.configuration = { name: `rendered-${pool}-new` };
  return cluster.poolSays(pool, 'Updated=True', { minutes }).poolSays(pool, 'Updating=False', { minutes });
}

/** The last worker came back, and its pool agreed, so many minutes ago. */
export const finished = (minutes: number) => finishPool(atWorkers(minutes + 20), 'worker', minutes);

/** The masters got their target so many minutes ago, and none has begun. The workers are done. */
export const atMasters = (minutes: number) => finishPool(atPools(minutes), 'worker', minutes);

/** The workers got their target so many minutes ago, and none has begun. The control plane is done. */
export function atWorkers(minutes: number, size?: { workers: number }) {
  const cluster = finishPool(atPools(minutes, size), 'master', minutes);
  finish(cluster, 'machine-config', minutes);
  const [entry] = cluster.get('ClusterVersion', 'version').status!.history!;
  Object.assign(entry!, { state: 'Completed', completionTime: ago(minutes) });
  return cluster.versionSays('Progressing=False', { minutes });
}
