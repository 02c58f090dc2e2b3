import { expect, it } from 'vitest';
import { ADMIN_ACKS, machineConfig, NODES } from '../cluster/queries';
import { deliveredItems, failureOf } from './delivery';

it.each([
  ['', null],
  [undefined, null],
  [{ code: 403 }, 'forbidden'],
  [{ code: 404 }, 'absent'],
  [{ name: 'NoModelError' }, 'absent'],
  [{ name: 'o', message: 'Model does not exist' }, 'absent'],
  [{ code: 502 }, 'failed'],
  [new TypeError('Failed to fetch'), 'failed'],
])('reads the error %j as %s', (error, failure) => {
  expect(failureOf(error)).toBe(failure);
});

it.each([{}, null, undefined])('finds no named object in %j', (data) => {
  expect(deliveredItems(ADMIN_ACKS, data)).toEqual([]);
});

it('copies no list of other kinds', () => {
  const pods = [{ metadata: { name: 'a' } }];
  expect(deliveredItems({ kind: 'Pod' }, pods)).toBe(pods);
});

it('drops the contents of a MachineConfig', () => {
  const config = {
    metadata: { name: 'rendered' },
    spec: { osImageURL: 'os', config: { pullSecret: 'secret' } },
  };
  expect(deliveredItems(machineConfig('rendered'), config)[0].spec).toEqual({ osImageURL: 'os' });
});

it("lets go of a node's images, and keeps its identity while it is unchanged", () => {
  const node = { metadata: { name: 'a' }, status: { images: [{ names: ['x'] }], nodeInfo: {} } };
  const [light] = deliveredItems(NODES, [node]);
  expect(light).toEqual({ metadata: { name: 'a' }, status: { nodeInfo: {} } });
  expect(deliveredItems(NODES, [node])[0]).toBe(light);
  expect(node.status.images).toHaveLength(1);
});
