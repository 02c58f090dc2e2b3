import { describe, expect, it } from 'vitest';
import { atWorkers, idle } from '../../assessment/testing/clusters';
import { containing, judge, preflight } from '../../assessment/testing/judge';
import { budget, condition, object, pod, type PodOptions } from '../../assessment/testing/objects';

const replica = (index: number, options: PodOptions = {}) =>
  pod(`shop/web-${index}`, { node: `worker-${index}`, owner: 'ReplicaSet/web', minutes: 60, ...options });

/** A budget that waits for a replica with this error. */
function waitsFor(message: string, options: PodOptions = {}, namespace = 'shop') {
  const failing = replica(1, { state: 'image-pull', ...options });
  const [status] = failing.status!.containerStatuses!;
  Object.assign(status!.state!.waiting!, { message });
  const objects = [replica(0), failing, budget('shop/web', { needs: 1, of: 2, ready: 1, minutes: 60 })];
  for (const { metadata } of objects) metadata.namespace = namespace;
  return idle().add(...objects);
}

it.each([
  ['ReplicaSet/web', undefined],
  [undefined, 'fails'],
  ['Node/worker-1', 'fails'],
  ['Job/migrate', 'unread'],
])('deletes a pod of %s only if it is known to be replaced', async (owner, state) => {
  const { all } = await preflight(waitsFor('context deadline exceeded', { owner }));
  expect(all[0]!.withheld['delete-pod']).toBe(state);
  expect(all[0]!.commands.includes('oc -n shop delete pod/web-1')).toBe(!state);
});

describe("an application's fault", () => {
  it.each([
    [['default-dockercfg-x2k4q', 'shop-registry'], 'Secret shop-registry in namespace shop'],
    [['default-dockercfg-x2k4q'], 'give it a pull secret'],
  ])('with the pull secrets %j is not fixed in the global one', async (names, words) => {
    const cluster = waitsFor('unauthorized').edit(
      'Pod',
      'web-1',
      ({ spec }) => (spec!.imagePullSecrets = names.map((name) => ({ name }))),
    );
    expect(await preflight(cluster)).toMatchObject({ offered: ['change-object'], advice: containing(words) });
  });

  it.each([
    ['a crash', () => waitsFor('', { state: 'crash-loop' })],
    ['a missing image', () => waitsFor('manifest unknown')],
    [
      'a root image',
      () => waitsFor('container has runAsNonRoot and image will run as root', { state: 'creating' }),
    ],
  ])("such as %s goes to the workload's owner", async (_name, cluster) => {
    const { advice, disruptive } = await preflight(cluster());
    expect(advice).toContain("Have the workload's owner");
    expect(advice).not.toMatch(/support case|release|platform/);
    expect(disruptive).toEqual([]);
  });
});

it("does not blame an add-on's own SecurityContextConstraints", async () => {
  const metadata = { annotations: { 'openshift.io/scc': 'rook-ceph' } };
  const { detail, advice, commands } = await preflight(
    waitsFor('', { state: 'crash-loop', metadata }, 'openshift-storage'),
  );
  expect(detail).toContain('CrashLoopBackOff');
  expect([detail, advice, commands].join()).not.toMatch(/SecurityContextConstraints|delete pod/i);
});

describe('the patch for a budget', () => {
  const limited = (spec: object, status: object = {}, of = 2) => {
    const found = budget('shop/web', { needs: of, of, minutes: 60 });
    return {
      ...found,
      spec: { selector: found.spec!.selector, ...spec },
      status: { ...found.status, ...status },
    };
  };
  const patchIn = ({ commands }: { commands?: string[] }) =>
    commands?.flatMap((command) => JSON.parse(/--patch '(.*)'/.exec(command)?.[1] ?? '{}').spec ?? []);
  const bare = { owner: undefined };
  const syncFailed = {
    expectedPods: 0,
    currentHealthy: 0,
    conditions: [condition('DisruptionAllowed=False', { reason: 'SyncFailed' })],
  };

  it.each([
    ['replicas', {}, { maxUnavailable: 0 }, {}, { minAvailable: null, maxUnavailable: 1 }],
    ['replicas', {}, { minAvailable: '100%' }, {}, { minAvailable: null, maxUnavailable: 1 }],
    ['replicas', {}, { minAvailable: 2 }, {}, { minAvailable: 1 }],
    ["a Job's pods", { owner: 'Job/web' }, { minAvailable: 2 }, {}, { minAvailable: 1 }],
    [
      "a Job's pods",
      { owner: 'Job/web' },
      { maxUnavailable: 1 },
      syncFailed,
      { minAvailable: 1, maxUnavailable: null },
    ],
    ['bare pods', bare, { minAvailable: 2 }, {}, { minAvailable: 0 }],
    [
      'bare pods',
      bare,
      { maxUnavailable: 1 },
      { expectedPods: 0, desiredHealthy: 0 },
      { minAvailable: 0, maxUnavailable: null },
    ],
  ])(
    'over %s (%j) with %j is the same before and during a drain',
    async (_name, options, spec, status, patch) => {
      const objects = [replica(0, options), replica(1, options), limited(spec, status)];
      expect(patchIn(await preflight(idle().add(...objects)))).toEqual([patch]);
      const during = await judge(
        atWorkers(40)
          .draining('worker-1', 30)
          .add(...objects),
      );
      expect(patchIn(during)).toEqual([patch]);
      expect(during.advice).toContain('To undo that');
    },
  );

  it('is withheld while another pod is not ready, and offered for that pod itself', async () => {
    const objects = [
      replica(0, { state: 'crash-loop' }),
      replica(1),
      limited({ maxUnavailable: 0 }, { currentHealthy: 1 }),
    ];
    const draining = (node: string) =>
      judge(
        atWorkers(40)
          .draining(node, 30)
          .add(...objects),
      );
    expect(await draining('worker-1')).toMatchObject({
      withheld: { 'relax-budget': 'fails' },
      disruptive: [],
    });
    expect(patchIn(await draining('worker-0'))).toMatchObject([
      { unhealthyPodEvictionPolicy: 'AlwaysAllow' },
    ]);
  });

  it('is withheld while its pods cannot be read', async () => {
    const { all } = await preflight(
      idle()
        .add(limited({ minAvailable: 2 }))
        .without('Pod'),
    );
    expect(all[0]).toMatchObject({ withheld: { 'relax-budget': 'unread' }, disruptive: [] });
  });

  it('gives way to the quota that refuses a replica', async () => {
    const message = 'pods "web-2" is forbidden: exceeded quota: limits, requested: pods=1';
    const replicaSet = object('ReplicaSet', 'shop/web', {
      spec: { replicas: 3 },
      status: { conditions: [condition('ReplicaFailure=True', { message })] },
    });
    replicaSet.metadata.labels = { app: 'web' };
    const objects = [replica(0), replica(1), limited({ minAvailable: 2 }), replicaSet];
    const outcome = {
      detail: containing('exceeded quota'),
      advice: containing('Raise the quota'),
      disruptive: [],
    };
    expect(await preflight(idle().add(...objects))).toMatchObject({
      ...outcome,
      rules: ['next-budget-spent'],
    });
    expect(
      await judge(
        atWorkers(40)
          .draining('worker-1', 30)
          .add(...objects),
      ),
    ).toMatchObject({ ...outcome, problems: ['drain-waits-for-replicas'] });
  });

  it('is for the catch-all of two', async () => {
    const own = budget('shop/web', { needs: 1, of: 2 });
    const everything = {
      ...budget('shop/everything', { needs: 1, of: 2 }),
      spec: { selector: {}, minAvailable: 1 },
    };
    expect((await preflight(idle().add(replica(0), replica(1), own, everything))).disruptive).toEqual([
      'oc -n shop edit poddisruptionbudget/everything',
    ]);
  });
});

describe('the patch for a webhook', () => {
  const webhook = (name: string, resource: string, service = 'mesh') => ({
    name: `${name}.example.com`,
    clientConfig: { service: { namespace: 'mesh', name: service } },
    rules: [{ operations: ['CREATE'], apiGroups: [''], resources: [resource] }],
  });
  const configuration = () =>
    object('MutatingWebhookConfiguration', 'injector', {
      webhooks: [
        webhook('a', 'pods'),
        webhook('b', 'pods'),
        webhook('c', 'secrets'),
        webhook('d', 'pods', 'other'),
      ],
    });

  it('covers each one of the Service that stops a drain, and is undone last', async () => {
    const policy = object('ValidatingWebhookConfiguration', 'policy', {
      webhooks: [webhook('e', 'pods/eviction')],
    });
    const { commands } = await preflight(idle().add(configuration(), policy));
    const patches = commands!.filter((command) => command.includes(' patch '));
    expect(patches.map((command) => command.match(/(?<=:")\w+/g)!.join(' '))).toEqual([
      'a Ignore b Ignore',
      'e Ignore',
      'a Fail b Fail',
      'e Fail',
    ]);
  });

  it('is withheld where an Operator manages the configuration', async () => {
    const managed = configuration();
    managed.metadata.labels = { 'olm.owner': 'mesh.v1' };
    expect(await preflight(idle().add(managed))).toMatchObject({
      withheld: { 'ignore-webhooks': 'fails' },
      disruptive: [],
    });
  });
});
