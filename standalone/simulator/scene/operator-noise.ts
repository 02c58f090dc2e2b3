// What operators report in a healthy update, and what they report about a node or pool in trouble.
import type { NodePlan, OperatorPlan } from '../plan/plan';
import { after, merged, NEVER, type Span } from '../spans';
import { VERSION_OPERATOR } from './deployments';
import { mastersOf, named, operatorsNamed, type Scene } from './scene';
import { installSpans, OLD_REVISION, STATIC_POD_OPERATORS } from './static-pods';

const FLIP_ON_EACH_REBOOT = ['network', 'dns', 'storage', 'ingress', 'image-registry', 'node-tuning'];
const API_SERVERS = ['openshift-apiserver', 'authentication'];
const BLINK = [
  'kube-storage-version-migrator',
  'console',
  'operator-lifecycle-manager-packageserver',
  'monitoring',
];
/** Operators wait this long before they call a problem Degraded. */
const INERTIA = 2;

function addRevisionProgress(scene: Scene, operator: OperatorPlan): void {
  const installs = installSpans(scene, operator);
  const nodes = (count: number): string => (count === 1 ? '1 node is' : `${count} nodes are`);
  installs.forEach((span, done) => {
    const moved = done === 0 ? '0 nodes have achieved new' : `${nodes(done)} at`;
    const message = `NodeInstallerProgressing: ${nodes(installs.length - done)} at revision ${OLD_REVISION}; ${moved} revision ${OLD_REVISION + 1}`;
    operator.progressing.push({ ...span, reason: 'NodeInstaller', message });
  });
}

function addRunProgress(scene: Scene, operator: OperatorPlan): void {
  const { name, runs, minutes } = operator;
  const installing = scene.settings.kind === 'install';
  if (STATIC_POD_OPERATORS.includes(name) && !installing) return addRevisionProgress(scene, operator);
  const neverFlips = minutes <= 1.5 && name !== 'machine-config' && scene.random.chance(`${name}/quiet`, 0.7);
  if (neverFlips && !installing) return;
  runs.forEach(({ release, deployed, done }, index) => {
    const until = Math.min(done, runs[index + 1]?.deployed ?? NEVER);
    // An operator that is blocked before it starts never reports Progressing.
    const from = installing ? deployed : scene.pass(`operator/${name}`, deployed + 0.3);
    operator.progressing.push({
      from,
      until,
      reason: 'Deploying',
      message: `Working towards ${release.version}`,
    });
    if (installing)
      operator.unavailable.push({
        from,
        until,
        reason: 'Deploying',
        message: 'The operand has no available replica yet',
      });
  });
}

function addMasterOutage(scene: Scene, node: NodePlan): void {
  for (const outage of node.notReady) {
    if (outage.from === NEVER) continue;
    const span = { from: outage.from + INERTIA, until: outage.until + 0.8 };
    const message = `NodeControllerDegraded: The master nodes not ready: node "${node.name}" not ready since ${scene.clock.stamp(outage.from)} because NodeStatusUnknown (Kubelet stopped posting node status.)`;
    for (const operator of operatorsNamed(scene, STATIC_POD_OPERATORS)) {
      operator.degraded.push({ ...span, reason: 'NodeController_MasterNodesReady', message });
    }
    for (const operator of operatorsNamed(scene, API_SERVERS)) {
      operator.degraded.push({
        ...span,
        reason: 'APIServerDeployment_UnavailablePod',
        message: `APIServerDeploymentDegraded: 1 of ${mastersOf(scene).length} requested instances are unavailable for apiserver`,
      });
    }
  }
}

function addBlinks(scene: Scene, node: NodePlan): void {
  const alone = scene.settings.topology === 'single-node';
  const from = alone ? node.back : node.cordoned + 0.3;
  for (const operator of operatorsNamed(scene, alone ? [...BLINK, ...API_SERVERS] : BLINK)) {
    const key = `${operator.name}/${node.name}/blink`;
    if (!scene.random.chance(key, alone ? 0.8 : 0.15)) continue;
    operator.unavailable.push({
      from,
      until: from + scene.random.between(`${key}/minutes`, 0.3, alone ? 3.5 : 1.5),
      reason: 'Deployment_InsufficientReplicas',
      message: 'DeploymentAvailable: 0 replicas available',
    });
  }
}

function addPoolComplaints(scene: Scene, operator: OperatorPlan): void {
  const run = operator.runs.at(-1);
  if (!run || scene.settings.kind === 'install') return;
  const patience = 10 * scene.pools.filter((pool) => pool.controlPlane).flatMap((pool) => pool.nodes).length;
  const complain = (span: Span, about: string): void => {
    const prefix =
      span.from < run.done
        ? `Unable to apply ${run.release.version}:`
        : `Failed to resync ${run.release.version} because:`;
    const message = `${prefix} error during syncRequiredMachineConfigPools: [context deadline exceeded, error ${about} is not ready, retrying.]`;
    operator.degraded.push({ ...span, reason: 'RequiredPoolsFailed', message });
  };
  const waiting = after(patience, { from: scene.poolsTargeted, until: run.done });
  for (const { name, nodes, renderFailures, buildFailures } of scene.pools) {
    for (const { from, until } of merged([
      ...renderFailures,
      ...buildFailures,
      ...nodes.flatMap((node) => node.failures),
    ])) {
      complain(
        { from: from < run.done ? Math.max(from, waiting.from) : from + patience, until },
        `MachineConfigPool ${name}`,
      );
    }
  }
  // A healthy update gets this message too, if its reboots are slow.
  complain(waiting, 'required MachineConfigPool master');
}

/** An operand's rollout degrades these for a moment, while others of their run level still update. */
function addBriefDegradation(scene: Scene): void {
  if (scene.settings.kind !== 'update') return;
  for (const { name, runs, degraded } of operatorsNamed(scene, ['dns', 'monitoring'])) {
    const [run] = runs;
    if (!run || !scene.random.chance(`${name}/degrades`, 0.4)) continue;
    const from = scene.pass(`operator/${name}`, run.deployed + run.minutes * 0.3);
    degraded.push({
      from,
      until: from + run.minutes * scene.random.between(`${name}/degraded`, 0.1, 0.4),
      reason: 'RolloutPending',
      message: `The ${name} operand has too few available pods`,
    });
  }
}

/** Each new revision of the only API server costs the version operator its lease, and it backs off. */
function addInstallRestarts(scene: Scene): void {
  const { kind, topology } = scene.settings;
  if (kind !== 'install' || topology !== 'single-node') return;
  const from = scene.random.between('lease', 5, 12);
  for (const pod of named(scene.deployments, VERSION_OPERATOR).pods)
    pod.problem = { from, until: from + 4, kind: 'crash-loop', error: 'leaderelection lost' };
  scene.version.outages.push({ from, until: from + 4 });
}

export function addOperatorNoise(scene: Scene): void {
  addBriefDegradation(scene);
  addInstallRestarts(scene);
  for (const operator of scene.operators) addRunProgress(scene, operator);
  const reboots = merged(
    scene.nodes.flatMap((node) => node.notReady.map(({ from, until }) => ({ from, until: until + 0.5 }))),
  );
  for (const operator of operatorsNamed(scene, FLIP_ON_EACH_REBOOT)) {
    const message = `The ${operator.name} operand is waiting for pods to become available`;
    operator.progressing.push(...reboots.map((span) => ({ ...span, reason: 'Deploying', message })));
  }
  for (const node of mastersOf(scene)) addMasterOutage(scene, node);
  const hosts = scene.nodes.filter((node) => !node.windows).slice(0, 8);
  for (const node of scene.settings.topology === 'single-node' ? mastersOf(scene) : hosts)
    addBlinks(scene, node);
  for (const operator of operatorsNamed(scene, ['machine-config'])) addPoolComplaints(scene, operator);
}
