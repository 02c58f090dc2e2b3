import { choiceAt } from '../random';
import { buildName } from '../objects/layering';
import { RIVAL_POOLS } from '../objects/nodes';
import { poolOf } from '../plan/fleet';
import type { NodePlan, Plan, PoolPlan } from '../plan/plan';
import { nodesAtOnce } from '../plan/pool-rollout';
import { MACHINE_CONFIG_CONTROLLER } from '../scene/deployments';
import { named, type Scene } from '../scene/scene';
import { covers, NEVER, type Span } from '../spans';
import { type FaultDefinition, GRACE, LONG_AGO, withPools } from './fault';
import { victimNode } from './victim-node';

const workerPool = (plan: Plan, at: number, isEligible: (pool: PoolPlan) => boolean = () => true): PoolPlan =>
  choiceAt(
    plan.pools.filter(
      (pool) => !pool.controlPlane && pool.nodes.length > 0 && pool.done !== NEVER && isEligible(pool),
    ),
    at,
    'worker pool that this fault can affect',
  );

/** The pool's last node becomes unavailable just as another's turn comes, and uses up maxUnavailable. */
export const haltedPool = (
  name: string,
  title: string,
  show: (node: NodePlan, span: Span, scene: Scene, pool: PoolPlan) => unknown,
): FaultDefinition => ({
  name,
  title,
  grace: null,
  within: 'worker-pool',
  requires: withPools({ maxUnavailable: 1 }),
  inject(healthy, at) {
    const { pool, node: next } = victimNode(
      healthy,
      at,
      ({ pool, node }) => !pool.controlPlane && nodesAtOnce(pool) === 1 && node !== pool.nodes.at(-1),
    );
    const start = next.started - 0.05;
    const culprit = choiceAt(pool.nodes, 1).name;
    return {
      start,
      holds: { [`pool/${pool.name}`]: start },
      show(scene, span) {
        show(named(scene.nodes, culprit), span, scene, named(scene.pools, pool.name));
        return [`Node/${culprit}`];
      },
    };
  },
});

/** The controller never picks a cordoned node, however much room maxUnavailable leaves. */
const cordonedNodeSkipped: FaultDefinition = {
  name: 'cordoned-node-skipped',
  title: 'A cordoned node is all that is left of its pool',
  grace: null,
  requires: withPools({ maxUnavailable: 2 }),
  inject(healthy, at) {
    const { nodes } = workerPool(healthy, at);
    const { name, started } = choiceAt(nodes, 1);
    const start = started - 0.05;
    return {
      start,
      holds: { [`node/${name}`]: start },
      show(scene, span) {
        named(scene.nodes, name).cordons.push(span);
        return [`Node/${name}`];
      },
    };
  },
};

/** The API accepts "2". The controller fails on it, in its log only, and starts no node. */
const quotedMaxUnavailable: FaultDefinition = {
  name: 'quoted-max-unavailable',
  title: "A pool's maxUnavailable is a number in quotes",
  grace: null,
  preexisting: true,
  requires: withPools({ maxUnavailable: 2 }),
  inject(healthy, at) {
    const { name, targeted } = workerPool(healthy, at);
    return {
      start: targeted,
      holds: { [`pool/${name}`]: targeted },
      show(scene, { until }) {
        named(scene.pools, name).quoted.push({ from: LONG_AGO, until });
        return [`MachineConfigPool/${name}`];
      },
    };
  },
};

const renderFailure: FaultDefinition = {
  name: 'render-failure',
  title: "A pool's configuration cannot be rendered",
  grace: null,
  within: 'worker-pool',
  inject(healthy, at) {
    const { name, targeted } = workerPool(healthy, at);
    return {
      start: targeted,
      holds: { [`render/${name}`]: targeted, 'operator/machine-config': targeted + 0.01 },
      show(scene, span) {
        const message = `Failed to render configuration for pool ${name}: parsing Ignition config failed: invalid file path "etc/motd" in MachineConfig 99-${name}-motd: path not absolute`;
        named(scene.pools, name).renderFailures.push({ ...span, reason: '', message });
        return [`MachineConfigPool/${name}`];
      },
    };
  },
};

const buildFailure: FaultDefinition = {
  name: 'image-build-failed',
  title: "A pool's OS image fails to build",
  grace: null,
  within: 'worker-pool',
  requires: withPools({ layered: true }),
  inject(healthy, at) {
    const pool = workerPool(healthy, at, ({ build }) => build !== undefined);
    const start = pool.targeted + 4;
    return {
      start,
      holds: { [`build/${pool.name}`]: start, 'operator/machine-config': start },
      show(scene, span) {
        const message = `Failed to build OS image for pool ${pool.name} (MachineOSBuild: ${buildName(pool)}): Job has reached the specified backoff limit`;
        named(scene.pools, pool.name).buildFailures.push({ ...span, reason: 'BuildFailed', message });
        return [`MachineConfigPool/${pool.name}`, `MachineOSBuild/${buildName(pool)}`];
      },
    };
  },
};

const masterPaused: FaultDefinition = {
  name: 'master-paused',
  title: 'The master pool is paused',
  grace: null,
  inject(healthy, at) {
    const start = victimNode(healthy, at, ({ pool }) => pool.name === 'master').node.started - 0.05;
    return {
      start,
      holds: { 'pool/master': start },
      show(scene, span) {
        named(scene.pools, 'master').pauses.push(span);
        return ['MachineConfigPool/master'];
      },
    };
  },
};

const twoCustomPools: FaultDefinition = {
  name: 'two-custom-pools',
  title: 'A node is in two custom pools',
  grace: null,
  inject(healthy, at) {
    const { nodes, targeted } = workerPool(healthy, at, ({ name }) => name === 'worker');
    const { name } = choiceAt(nodes, 1);
    return {
      start: targeted,
      holds: { [`node/${name}`]: targeted },
      show(scene, span) {
        named(scene.nodes, name).disowned.push(span);
        const rivals = RIVAL_POOLS.filter((rival) => !scene.pools.some((pool) => pool.name === rival));
        scene.pools.push(
          ...rivals.map((rival) => ({
            ...poolOf(scene, { name: rival, nodes: 0 }, []),
            targeted,
            done: targeted,
          })),
        );
        return [`Node/${name}`];
      },
    };
  },
};

/** It dies between rendering the new configs and picking the first node. */
const controllerDown: FaultDefinition = {
  name: 'controller-down',
  title: 'The machine config controller crash-loops',
  grace: GRACE.failure,
  inject(healthy) {
    const start = healthy.nodes.reduce((first, { started }) => Math.min(first, started), NEVER) - 0.05;
    return {
      start,
      holds: Object.fromEntries(healthy.pools.map(({ name }) => [`pool/${name}`, start])),
      show(scene, span) {
        const pods = named(scene.deployments, MACHINE_CONFIG_CONTROLLER).pods.filter(({ created, gone }) =>
          covers({ from: created, until: gone }, start),
        );
        for (const pod of pods) pod.problem = { ...span, kind: 'crash-loop' };
        return pods.map((pod) => `Pod/${pod.name}`);
      },
    };
  },
};

export const POOL_FAULTS: FaultDefinition[] = [
  haltedPool('halted-by-cordon', 'A cordoned node halts its pool', (node, span) => node.cordons.push(span)),
  haltedPool('halted-by-unready-node', 'An unready node halts its pool', (node, span) =>
    node.notReady.push(span),
  ),
  cordonedNodeSkipped,
  quotedMaxUnavailable,
  renderFailure,
  buildFailure,
  masterPaused,
  twoCustomPools,
  controllerDown,
];
