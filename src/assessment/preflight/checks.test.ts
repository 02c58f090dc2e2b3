import { describe, expect, it } from 'vitest';
import { idle, withOffers } from '../testing/clusters';
import { containing, preflight } from '../testing/judge';
import { alert, budget, certificateRequest, object } from '../testing/objects';

const MINOR = { target: '4.21.3' };

describe("an add-on's limit", () => {
  function withLimits(...values: string[]) {
    const csv = object('ClusterServiceVersion', 'backup/backup.v2');
    const properties = values.map((value) => `{"type":"olm.maxOpenShiftVersion","value":${value}}`);
    csv.metadata.annotations = { 'operatorframework.io/properties': `{"properties":[${properties.join()}]}` };
    return withOffers().add(csv);
  }

  it.each([
    [['"4.20"'], 'blocked'],
    [['"4.9"'], 'blocked'],
    [['4.30'], 'ready'],
    [['"\\"4.21\\""'], 'ready'],
    [['"5.0"'], 'ready'],
    [['"soon"'], 'blocked'],
    [['"4.22"', '"4.22"'], 'blocked'],
    [[], 'ready'],
  ])('of %j gives %s', async (values, state) => {
    expect((await preflight(withLimits(...values), MINOR)).state).toBe(state);
  });

  it.each([
    ['AtLatestKnown', 'oc -n backup describe subscriptions.operators.coreos.com/backup'],
    ['UpgradePending', 'oc -n backup describe installplan/install-x2k4q'],
  ])('leads on to what a Subscription in state %s waits for', async (state, command) => {
    const status = {
      state,
      installedCSV: 'backup.v2',
      currentCSV: 'backup.v3',
      installPlanRef: { name: 'install-x2k4q' },
    };
    const subscription = object('Subscription', 'backup/backup', {
      spec: { installPlanApproval: 'Manual' },
      status,
    });
    expect((await preflight(withLimits('"4.20"').add(subscription), MINOR)).commands).toEqual([command]);
  });

  it("explains OLM's own objection", async () => {
    const cluster = withLimits('"4.20"').operatorSays('operator-lifecycle-manager', 'Upgradeable=False', {
      reason: 'IncompatibleOperatorsInstalled',
    });
    expect(await preflight(cluster, MINOR)).toMatchObject({
      rules: ['next-add-on-incompatible'],
      symptoms: ['next-not-upgradeable'],
    });
  });
});

describe('a removed API', () => {
  it.each([
    ['1.34', 'system:serviceaccount:audit:scanner', 5, 'blocked'],
    ['1.35', 'system:serviceaccount:audit:scanner', 5, 'ready'],
    ['1.34', 'system:serviceaccount:audit:scanner', 0, 'ready'],
    ['1.34', 'system:kube-controller-manager', 5, 'ready'],
  ])(
    'gone in %s and called by %s %i times gives %s',
    async (removedInRelease, username, requestCount, state) => {
      const last24h = [{ byNode: [{ byUser: [{ username, requestCount }] }] }];
      const count = object('APIRequestCount', 'things.v1beta1.k8s.io', {
        status: { removedInRelease, requestCount, last24h },
      });
      const found = await preflight(withOffers().add(count), MINOR);
      expect([found.state, found.detail]).toEqual([
        state,
        state === 'blocked' ? containing(username) : undefined,
      ]);
    },
  );

  it('is told by its alert where the counts may not be read', async () => {
    const labels = {
      alertname: 'APIRemovedInNextReleaseInUse',
      resource: 'things',
      version: 'v1beta1',
      group: 'k8s.io',
    };
    const cluster = withOffers().without('APIRequestCount').add(alert(labels));
    expect((await preflight(cluster, MINOR)).chain).toEqual(['APIRequestCount/things.v1beta1.k8s.io']);
  });
});

it.each([
  ['v1.33.6', 'ready'],
  ['v1.32.9', 'blocked'],
])('lets a kubelet at %s lag an odd minor version by one: %s', async (kubeletVersion, state) => {
  const cluster = withOffers().addWindowsNode('windows-0');
  cluster.get('Node', 'windows-0').status.nodeInfo = { kubeletVersion };
  expect((await preflight(cluster, MINOR)).state).toBe(state);
});

it.each([
  ['Ready', {}, 'blocked'],
  ['Ready', { 'cluster.x-k8s.io/paused': '' }, 'ready'],
  ['Terminating', {}, 'ready'],
])('judges a MachineHealthCheck of %s with the annotations %j', async (type, annotations, state) => {
  const check = object('MachineHealthCheck', 'openshift-machine-api/workers', {
    spec: { unhealthyConditions: [{ type }] },
  });
  check.metadata.annotations = annotations;
  expect((await preflight(idle().add(check))).state).toBe(state);
});

it.each([
  [undefined, 2],
  [[{ kind: 'NodeGroup', name: 'edge' }], 0],
])('pauses and resumes a MachineHealthCheck with the owners %j by %i commands', async (owners, count) => {
  const check = object('MachineHealthCheck', 'openshift-machine-api/workers', {
    spec: { unhealthyConditions: [{ type: 'Ready' }] },
  });
  check.metadata.ownerReferences = owners;
  const { rule, commands, advice } = await preflight(idle().add(check));
  expect([rule, commands.length]).toEqual(['next-health-check-active', count]);
  expect(advice.includes('through that controller: Pause it')).toBe(count === 0);
});

it.each([
  [30, 'kubelet-serving', 'blocked'],
  [1, 'kubelet-serving', 'ready'],
  [30, 'kube-apiserver-client', 'ready'],
])('judges a certificate request of %i minutes for signer %s', async (minutes, signer, state) => {
  expect((await preflight(idle().add(certificateRequest('worker-1', minutes, signer)))).state).toBe(state);
});

describe('an alert', () => {
  it.each([
    [{ alertname: 'Anything', severity: 'critical' }, 'blocked'],
    [{ alertname: 'KubeletHealthState', severity: 'warning' }, 'blocked'],
    [{ alertname: 'Anything', severity: 'info', openShiftUpdatePrecheck: 'true' }, 'blocked'],
    [{ alertname: 'KubeJobFailed', severity: 'warning' }, 'ready'],
  ])('with the labels %j gives %s', async (labels, state) => {
    expect((await preflight(idle().add(alert(labels)))).state).toBe(state);
  });

  it('about a budget counts only while the budget cannot be read', async () => {
    const labels = {
      alertname: 'PodDisruptionBudgetLimit',
      severity: 'critical',
      namespace: 'shop',
      poddisruptionbudget: 'empty',
    };
    const cluster = idle().add(alert(labels), budget('shop/empty', { needs: 1, of: 0 }));
    expect((await preflight(cluster)).state).toBe('ready');
    expect((await preflight(cluster.without('PodDisruptionBudget'))).state).toBe('blocked');
  });

  it('about an unhealthy operator is its symptom', async () => {
    const cluster = idle()
      .operatorSays('dns', 'Available=False')
      .add(alert({ alertname: 'ClusterOperatorDown', severity: 'critical', name: 'dns' }));
    expect(await preflight(cluster)).toMatchObject({
      rules: ['next-operator-unhealthy'],
      symptoms: ['next-alert-firing'],
    });
  });
});
