// The pre-flight check against real drains: the API server, the controllers, the scheduler and `oc adm drain` are real.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, it, type TestContext } from 'vitest';
import { type Block, ORACLE, ORACLE_PROGRAMS } from '../../bench/drains/oracle';
import { HOST, type Step } from '../../bench/drains/scenario';
import { objectsOf, quotaOf, selectorOf } from '../../bench/drains/workload';
import type { UpdateReport } from '../../src/report/update-report';
import { describeWith } from './parts/needs';
import { CLI, ROOT } from './parts/paths';
import { newFolder, start } from './parts/programs';

type Answer = Pick<UpdateReport, 'nextUpdate' | 'readiness'>;

interface Result {
  live: Answer;
  blocked: Block[];
  /** What happened on a fresh copy after the suggested patches. Absent if there were none. */
  remedy?: { patches: { status: number }[]; blocked: Block[] };
}

// Each leaves the scheduler no choice among the two workers.
const ON_FIRST_WORKER = { nodeSelector: { [HOST]: 'worker-0' } };
const ONE_ON_EACH_WORKER = {
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { topologyKey: HOST, labelSelector: selectorOf('shop') },
      ],
    },
  },
};

const twoReplicas = (placement: object): Step => ({
  namespace: 'shop',
  objects: objectsOf({
    name: 'shop',
    kind: 'Deployment',
    replicas: 2,
    placement,
    budget: { minAvailable: 1 },
  }),
});

const quotaOfPods = (pods: number): Step => ({
  namespace: 'shop',
  objects: [quotaOf('shop', { pods })],
  quiet: 1,
});

async function drainEveryNode({ onTestFinished, task }: TestContext, ...steps: Step[]): Promise<Result> {
  const folder = newFolder();
  const scenario = path.join(folder, 'scenario.json');
  const out = path.join(folder, 'out');
  writeFileSync(scenario, JSON.stringify({ about: task.name, cluster: { workers: 2 }, steps }));
  // The oracle splits this at spaces, which an absolute path may hold.
  const product = `node ${path.relative(ROOT, CLI)}`;
  const oracle = start(process.execPath, [ORACLE, '--out', out, '--product', product, scenario]);
  onTestFinished(async () => {
    // Unlike SIGKILL, this lets it stop its servers.
    await oracle.stop('SIGTERM');
    rmSync(folder, { recursive: true });
  });
  const { code, stderr } = await oracle.ended;
  if (code !== 0) throw new Error(`The oracle exited with ${code}:\n${stderr}`);
  return JSON.parse(readFileSync(path.join(out, 'scenario.result.json'), 'utf8'));
}

const warningsOf = ({ readiness }: Answer) => readiness.filter(({ severity }) => severity !== 'info');

function expectForeseen({ expect }: TestContext, { live, blocked, remedy }: Result, ...culprits: string[]) {
  const warnings = warningsOf(live);
  const named = warnings.flatMap(({ resources }) => resources.map(({ kind, name }) => `${kind}/${name}`));
  expect(live.nextUpdate?.state).toBe('blocked');
  expect(named).toEqual(expect.arrayContaining(culprits));
  expect(named.filter((one) => one.startsWith('Node/'))).toEqual(blocked.map(({ node }) => `Node/${node}`));

  const commands = warnings.flatMap(({ steps }) => steps.map(({ command }) => command ?? ''));
  if (commands.some((command) => /^oc .*\bpatch /.test(command))) {
    expect(remedy?.patches.filter(({ status }) => status !== 0)).toEqual([]);
    expect(remedy?.blocked).toEqual([]);
  }
}

// They mostly wait, so they run side by side, each on a control plane of its own.
describe.skipIf(!existsSync(ORACLE)).concurrent('with the drain oracle', () => {
  describeWith(ORACLE_PROGRAMS, 'the pre-flight check', () => {
    it('foresees that a replacement finds no node', async (context) => {
      const result = await drainEveryNode(context, twoReplicas(ON_FIRST_WORKER));

      context
        .expect(result.blocked)
        .toMatchObject([
          { node: 'worker-0', pending: [context.expect.stringContaining('node affinity/selector')] },
        ]);
      expectForeseen(context, result, 'Node/worker-0', 'PodDisruptionBudget/shop');
    });

    it('foresees that a lowered quota refuses a replacement, which blocks the next node', async (context) => {
      const result = await drainEveryNode(context, twoReplicas(ONE_ON_EACH_WORKER), quotaOfPods(1));

      context.expect(result.blocked).toMatchObject([{ node: 'worker-1' }]);
      context.expect(result.blocked[0]?.notCreated.join()).toContain('exceeded quota');
      expectForeseen(context, result, 'Node/worker-1', 'PodDisruptionBudget/shop', 'ResourceQuota/shop');
    });

    it('is silent on a replacement that fits a full quota and waits for its own node', async (context) => {
      const { live, blocked } = await drainEveryNode(
        context,
        twoReplicas(ONE_ON_EACH_WORKER),
        quotaOfPods(2),
      );

      context.expect(blocked).toEqual([]);
      context.expect(warningsOf(live)).toEqual([]);
      context.expect(live.nextUpdate?.state).not.toBe('blocked');
    });
  });
});
