// The API server, the disruption, ReplicaSet and quota controllers and `oc` are real. The test stands in for the kubelets.
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from 'vitest';
import { connect } from '../../standalone/live/connect';
import { ApiServer } from './parts/api-server';
import type { Manifest } from './parts/helm';
import { API_SERVER, describeWith } from './parts/needs';
import { Player } from './parts/player';
import { eventually, start, type Started, succeed } from './parts/programs';
import { reportOfReader } from './parts/reports';
import { simulation } from './parts/simulated';

const CLUSTER_KINDS = ['ClusterVersion', 'ClusterOperator', 'Infrastructure', 'MachineConfigPool', 'Node'];
const ADMISSION = '/apis/admissionregistration.k8s.io/v1';
const PAST_GRACE_PERIODS = 30 * 60_000;
const labels = { app: 'web' };
const spec = { nodeName: 'worker-0', containers: [{ name: 'main', image: 'example.com/app:1' }] };

describeWith([...API_SERVER, 'kube-controller-manager', 'oc'], 'what is offered for a blocked drain', () => {
  const server = new ApiServer();
  let controllers: Started;
  let [namespace, count] = ['', 0];

  beforeAll(async () => {
    await server.start();
    await new Player(server).show(
      simulation('idle')().objects.filter(({ kind }) => CLUSTER_KINDS.includes(kind)),
    );
    controllers = start('kube-controller-manager', [
      `--kubeconfig=${server.adminKubeconfig}`,
      '--controllers=disruption-controller,replicaset-controller,resourcequota-controller',
      '--leader-elect=false',
      '--secure-port=0',
    ]);
  });
  beforeEach(async () => {
    namespace = `shop-${++count}`;
    await server.call('POST', '/api/v1/namespaces', {
      metadata: { name: namespace, labels: { mesh: namespace } },
    });
  });
  afterEach(async () => {
    for (const kind of ['mutating', 'validating'])
      await server.call('DELETE', `${ADMISSION}/${kind}webhookconfigurations`);
  });
  afterAll(async () => {
    await controllers?.stop();
    await server.stop();
  });

  const path = (plural: string, api = '/api/v1') => `${api}/namespaces/${namespace}/${plural}`;
  const budgets = () => path('poddisruptionbudgets', '/apis/policy/v1');
  const pods = async (): Promise<Manifest[]> => (await server.call('GET', path('pods'))).items;
  const settled = <T>(check: () => Promise<T>) => eventually(check, controllers);
  const setStatus = (name: string, phase: string, ready: string) =>
    server.call('PATCH', path(`pods/${name}/status`), {
      status: { phase, conditions: [{ type: 'Ready', status: ready }] },
    });

  async function startPods(ready = 'True') {
    for (const { metadata, status } of await pods())
      if (status.phase === 'Pending') await setStatus(metadata.name, 'Running', ready);
  }

  const addPod = (name: string, ownerReferences: object[] = []) =>
    server.call('POST', path('pods'), { metadata: { name, labels, ownerReferences }, spec });

  async function addJobPod(name: string) {
    const template = { spec: { ...spec, restartPolicy: 'Never' } };
    const { metadata } = await server.call('POST', path('jobs', '/apis/batch/v1'), {
      metadata: { name },
      spec: { template },
    });
    await addPod(name, [{ apiVersion: 'batch/v1', kind: 'Job', name, uid: metadata.uid, controller: true }]);
  }

  async function addReplicas(replicas: number, created = replicas) {
    await server.call('POST', path('replicasets', '/apis/apps/v1'), {
      metadata: { name: 'web', labels },
      spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
    });
    await settled(async () => expect(await pods()).toHaveLength(created));
  }

  async function addBudget(limit: object, name = 'web', selector: object = { matchLabels: labels }) {
    await server.call('POST', budgets(), { metadata: { name }, spec: { selector, ...limit } });
    await settled(async () =>
      expect((await server.call('GET', `${budgets()}/${name}`)).status.conditions).toBeDefined(),
    );
  }

  /** Its Service does not exist, so the API server has nothing to call. */
  const deadWebhook = (name: string, resource: string, mesh = namespace) => ({
    name: `${name}.example.com`,
    clientConfig: { service: { namespace, name: 'gone' } },
    rules: [{ operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: [resource] }],
    namespaceSelector: { matchLabels: { mesh } },
    sideEffects: 'None',
    admissionReviewVersions: ['v1'],
  });
  const addWebhooks = (kind: string, ...webhooks: object[]) =>
    server.call('POST', `${ADMISSION}/${kind}webhookconfigurations`, {
      metadata: { name: namespace },
      webhooks,
    });

  const evict = (name: string, dryRun?: string[]) =>
    server.call('POST', path(`pods/${name}/eviction`), {
      apiVersion: 'policy/v1',
      kind: 'Eviction',
      metadata: { name, namespace },
      deleteOptions: { gracePeriodSeconds: 0, dryRun },
    });

  const runningPods = async (): Promise<string[]> =>
    (await pods()).filter(({ status }) => status.phase === 'Running').map(({ metadata }) => metadata.name);

  const expectRefusal = (words: RegExp) =>
    settled(async () => expect(evict((await runningPods())[0], ['All'])).rejects.toThrow(words));

  /** Evicts each pod that runs now, and starts its replacement. */
  async function drain() {
    const names = await runningPods();
    expect(names).not.toEqual([]);
    for (const name of names) await settled(() => startPods().then(() => evict(name)));
    expect((await runningPods()).filter((name) => names.includes(name))).toEqual([]);
  }

  /** The first finding about this test's objects. */
  async function finding(): Promise<Manifest> {
    const reader = await connect({ kubeconfig: server.adminKubeconfig });
    const { readiness } = await reportOfReader(reader, Date.now() + PAST_GRACE_PERIODS);
    return readiness.find(({ resources }: Manifest) =>
      resources.some(
        (one: Manifest) => /Budget|Webhook/.test(one.kind) && (one.namespace ?? one.name) === namespace,
      ),
    );
  }

  const changesOf = ({ steps }: Manifest): string[] =>
    steps.flatMap(({ command, disruptive }: Manifest) => (disruptive && command) || []);

  async function runOfferedPatches() {
    const commands = changesOf(await finding());
    expect(commands).not.toEqual([]);
    for (const command of commands)
      await succeed('sh', ['-c', command], {
        env: { KUBECONFIG: server.adminKubeconfig, HOME: server.folder },
      });
  }

  const WORKLOADS: Record<string, () => Promise<unknown>> = {
    'one replica': () => addReplicas(1),
    'two replicas': () => addReplicas(2),
    'a replica that is not ready': () => addReplicas(1).then(() => startPods('False')),
    'a bare pod': () => addPod('a'),
    'two bare pods': () => Promise.all([addPod('a'), addPod('b')]),
    "a Job's pod": () => addJobPod('a'),
    'two replicas and a finished Job': async () => {
      await addReplicas(2);
      await addJobPod('done');
      await setStatus('done', 'Succeeded', 'False');
    },
  };

  it.each([
    ['one replica', { minAvailable: 1 }],
    ['two replicas', { minAvailable: 2 }],
    ['two replicas', { minAvailable: '100%' }],
    ['two replicas', { maxUnavailable: 0 }],
    ['a replica that is not ready', { minAvailable: 1 }],
    ['a bare pod', { minAvailable: 1 }],
    ['a bare pod', { maxUnavailable: 1 }],
    ['two bare pods', { minAvailable: 2 }],
    ["a Job's pod", { minAvailable: 1 }],
    ["a Job's pod", { maxUnavailable: 1 }],
    ['two replicas and a finished Job', { minAvailable: 2 }],
    ['two replicas and a finished Job', { maxUnavailable: 1 }],
  ])('lets %s under %j be evicted', async (workload, limit) => {
    await WORKLOADS[workload]();
    await startPods();
    await addBudget(limit);
    await expectRefusal(/disruption budget/);
    await runOfferedPatches();
    await drain();
  });

  it('lets replacements start when only one of four webhooks applies to them', async () => {
    await addReplicas(2);
    await startPods();
    await addBudget({ minAvailable: 1 });
    const others = ['a', 'b', 'd'].map((name) => deadWebhook(name, 'pods', 'elsewhere'));
    await addWebhooks('mutating', ...others.toSpliced(2, 0, deadWebhook('c', 'pods')));
    const newPod = () =>
      server.call('POST', `${path('pods')}?dryRun=All`, { metadata: { name: 'new' }, spec });
    await settled(() => expect(newPod()).rejects.toThrow(/c\.example\.com/));
    await runOfferedPatches();
    await drain();
  });

  it('lets evictions past the webhooks of two configurations', async () => {
    await addReplicas(1);
    await startPods();
    await addWebhooks('mutating', deadWebhook('a', 'pods/eviction'));
    await addWebhooks('validating', deadWebhook('b', 'pods/eviction'));
    await expectRefusal(/failed calling webhook/);
    await runOfferedPatches();
    await drain();
  });

  it('is the quota, and no patch, where that refuses a replica', async () => {
    const quota = path('resourcequotas/limits');
    await server.call('POST', path('resourcequotas'), {
      metadata: { name: 'limits' },
      spec: { hard: { pods: '2' } },
    });
    await settled(async () => expect((await server.call('GET', quota)).status.used).toBeDefined());
    await addReplicas(3, 2);
    await startPods();
    await addBudget({ minAvailable: 2 });
    await expectRefusal(/disruption budget/);
    await settled(async () => expect(JSON.stringify((await finding()).steps)).toContain('Raise the quota'));
    expect(changesOf(await finding())).toEqual([]);
    await server.call('PATCH', quota, { spec: { hard: { pods: '4' } } });
    await drain();
  });

  it('is the catch-all of two budgets, without which the pods leave', async () => {
    await addReplicas(2);
    await startPods();
    await addBudget({ maxUnavailable: 1 });
    await addBudget({ maxUnavailable: 1 }, 'everything', {});
    await expectRefusal(/more than one/);
    expect(changesOf(await finding())).toEqual([`oc -n ${namespace} edit poddisruptionbudget/everything`]);
    await server.call('DELETE', `${budgets()}/everything`);
    await drain();
  });
});
