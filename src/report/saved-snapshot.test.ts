import { expect, it } from 'vitest';
import { diagnoseScenario, withState } from '../assessment/testing/simulated';
import { savedSnapshot } from './saved-snapshot';

it('is a list with its time, its version and the state of each source', async () => {
  const { snapshot, now } = await diagnoseScenario('healthy', withState('MachineConfig', 'forbidden'));
  const saved = savedSnapshot(snapshot, now);
  expect(saved).toMatchObject({ apiVersion: 'v1', kind: 'List', updateStatus: { formatVersion: 1 } });
  expect(Date.parse(saved.updateStatus.capturedAt)).toBe(now);
  expect(saved.updateStatus.sources).toContainEqual({
    query: { kind: 'MachineConfig', name: expect.any(String) },
    state: 'forbidden',
  });
});

it('holds no environment values, file contents or last-applied annotations', async () => {
  const { snapshot, now } = await diagnoseScenario('crash-loop', ({ state, items }) => ({
    state,
    items: items.map((item) => ({
      ...item,
      metadata: {
        ...item.metadata,
        annotations: {
          ...item.metadata.annotations,
          'kubectl.kubernetes.io/last-applied-configuration': 'SECRET',
        },
      },
      spec: {
        ...(item as { spec?: object }).spec,
        config: { storage: 'SECRET' },
        containers: [{ env: [{ value: 'SECRET' }] }],
      },
    })),
  }));
  const text = JSON.stringify(savedSnapshot(snapshot, now));
  expect(text).toContain('CrashLoopBackOff');
  expect(text).not.toContain('SECRET');
});
