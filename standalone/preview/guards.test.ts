import { describe, expect, it } from 'vitest';
import { readerOf, testPreview } from './testing/test-preview';

const API = '/api/kubernetes';
const NODES = `${API}/api/v1/nodes`;
const CONFIGS = `${API}/apis/machineconfiguration.openshift.io/v1/machineconfigs`;

async function live(objects = []) {
  const reader = readerOf(objects);
  return { reader, ...(await testPreview({ type: 'cluster', reader })) };
}

describe('a preview of a live cluster', () => {
  it.each([
    '/api/v1/secrets',
    '/api/v1/namespaces/openshift-config/secrets/pull-secret',
    '/api/v1/namespaces/openshift-config/configmaps',
    '/api/v1/namespaces/openshift-config/configmaps/other',
    '/api/v1/namespaces/other/configmaps/admin-acks',
    '/api/v1/namespaces/openshift-config/configmaps?fieldSelector=metadata.name%3Dother',
    '/api/v1/pods',
    '/api/v1/pods?fieldSelector=status.phase%3DRunning',
    '/api/v1/pods?labelSelector=app',
    '/api/v1/events',
    '/apis/operators.coreos.com/v1alpha1/clusterserviceversions',
    '/api/v1/nodes/worker-0/proxy/logs',
    '/api/v1/namespaces/a/pods/b/exec',
    '/api/v2/nodes',
    '/apis/machineconfiguration.openshift.io/v1/machineconfigs',
    '/apis/apps/v1/namespaces/a/deployments/..%2F..%2Fsecrets',
    '/apis/apps/v1/namespaces/a/deployments?fieldSelector=metadata.name%3D..',
  ])('never reads %s', async (path) => {
    const { reader, send, watch } = await live();
    expect((await send(API + path)).code).toBe(403);
    await expect(watch(API + path)).rejects.toThrow('403');
    expect(reader.list).not.toHaveBeenCalled();
    expect(reader.watch).not.toHaveBeenCalled();
  });

  it.each(['POST', 'PUT', 'PATCH', 'DELETE'])('refuses %s', async (method) => {
    const { send } = await live();
    expect((await send(NODES, { method })).code).toBe(405);
  });

  it('never reads the pods of no node', async () => {
    const { reader, send } = await live();
    expect((await send(`${API}/api/v1/pods?fieldSelector=spec.nodeName%3D`)).code).toBe(400);
    expect(reader.list).not.toHaveBeenCalled();
  });

  it('has no controls', async () => {
    const { control } = await live();
    expect((await control({ outage: 'down' })).code).toBe(405);
  });

  it('never sends the contents of a MachineConfig', async () => {
    const spec = { osImageURL: 'os', config: { pullSecret: 'hidden' } };
    const { send, watch } = await live([{ kind: 'MachineConfig', metadata: { name: 'rendered' }, spec }]);
    expect((await send(`${CONFIGS}/rendered`)).json.spec).toEqual({ osImageURL: 'os' });
    const { events } = await watch(`${CONFIGS}?watch=true&fieldSelector=metadata.name%3Drendered`);
    await expect.poll(() => events[0]?.object.spec, { timeout: 60_000 }).toEqual({ osImageURL: 'os' });
  });

  it.each([
    { Host: 'elsewhere.example' },
    { Host: 'localhost.elsewhere.example:80' },
    { Host: 'elsewhere.example@localhost' },
    { Origin: 'https://elsewhere.example' },
    { Origin: 'http://127.0.0.1:1' },
    { Origin: 'null' },
  ])('refuses the header %j', async (headers) => {
    const { send, watch } = await live();
    expect((await send(NODES, { headers })).code).toBe(403);
    expect((await send('/', { headers })).code).toBe(403);
    await expect(watch(NODES, { headers })).rejects.toThrow('403');
  });

  it.each(['localhost:8080', '[::1]:8080'])('answers through a tunnel as %s', async (Host) => {
    const { send } = await live();
    expect((await send(NODES, { headers: { Host, Origin: `http://${Host}` } })).code).toBe(200);
  });

  it.each([
    '/static/../private.json',
    '/static/..%2Fprivate.json',
    '/static/%2e%2e/private.json',
    '/static/..\\private.json',
    '/api/plugins/name/../../../../private.json',
    '/api/plugins/name/%2e%2e%2fprivate.json',
  ])('serves nothing outside its folders for %s', async (path) => {
    const { send } = await live();
    expect((await send(path)).content).not.toContain('"private"');
  });
});
