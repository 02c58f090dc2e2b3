import { describe, expect, it } from 'vitest';
import { atOperator, atWorkers } from '../../assessment/testing/clusters';
import { containing, judge } from '../../assessment/testing/judge';
import { object, operatorPod } from '../../assessment/testing/objects';

const saying = (message: string) =>
  atOperator('console', 60).operatorSays('console', 'Degraded=True', { minutes: 50, message });

describe('a direct dial', () => {
  const dial = 'Get "https://quay.example.com/v2/": dial tcp 192.0.2.4:443: i/o timeout';
  const proxy = (noProxy = '.svc') =>
    object('Proxy', 'cluster', { status: { httpsProxy: 'http://proxy.example.com', noProxy } });
  const pulling = (text: string) =>
    atWorkers(60).failed('worker-1', `failed to update OS to a: pinging container registry: ${text}`, 50);

  it("bypasses the cluster's proxy, and leads to the program that dialled", async () => {
    expect(await judge(pulling(dial).add(proxy()))).toMatchObject({
      chain: ['Node/worker-1', 'Proxy/cluster'],
      commands: [containing('systemctl cat rpm-ostreed'), containing('systemctl restart rpm-ostreed')],
    });
    expect((await judge(saying(dial).add(proxy()))).advice).toContain('HTTPS_PROXY');
  });

  it.each(['.example.com', 'quay.example.com', 'a, 192.0.2.0/24', '*'])(
    'is right for a host in noProxy %s',
    async (noProxy) => {
      expect((await judge(pulling(dial).add(proxy(noProxy)))).chain).toEqual(['Node/worker-1']);
    },
  );

  it('is none when it is the proxy that does not answer, or there is no proxy', async () => {
    const viaProxy = pulling(dial.replace('dial tcp', 'proxyconnect tcp: dial tcp')).add(proxy());
    for (const cluster of [viaProxy, pulling(dial)])
      expect((await judge(cluster)).chain).toEqual(['Node/worker-1']);
  });
});

describe('an aggregated API that does not answer', () => {
  const discovery = (group: string) =>
    saying(`unable to retrieve the complete list of server APIs: ${group}/v1: stale`);
  const api = (group: string, namespace: string) =>
    object('APIService', `v1.${group}`, { spec: { group, service: { namespace, name: 'api' } } });

  it('leads to the failing pod of the Operator that serves it', async () => {
    const cluster = discovery('route.openshift.io').add(
      operatorPod('openshift-apiserver', { state: 'crash-loop', minutes: 50 }),
    );
    expect(await judge(cluster)).toMatchObject({
      problems: ['operator-dependency-failing'],
      title: containing('openshift-apiserver'),
    });
  });

  it("leads to an add-on's APIService, which alone may be deleted", async () => {
    const ofAddOn = await judge(
      discovery('custom.metrics.k8s.io').add(
        api('custom.metrics.k8s.io', 'keda'),
        api('metrics.k8s.io', 'a'),
      ),
    );
    expect(ofAddOn).toMatchObject({ advice: containing('leftover APIService v1.custom.metrics.k8s.io') });
    expect(ofAddOn.commands?.[0]).toBe('oc -n keda get pods -o wide');
    const ofPlatform = await judge(
      discovery('route.openshift.io').add(api('route.openshift.io', 'openshift-apiserver')),
    );
    expect(ofPlatform.advice).not.toContain('delete');
  });

  it('is looked for where the message names none', async () => {
    const { commands } = await judge(saying('the server is currently unable to handle the request'));
    expect(commands?.[0]).toBe('oc get apiservices');
  });
});
