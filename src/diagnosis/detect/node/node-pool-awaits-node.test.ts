import { expect, it } from 'vitest';
import { simulate } from '../../../../standalone/simulator/simulate';
import { diagnoseAt } from '../../../assessment/testing/simulated';

const simulation = simulate({
  seed: 3,
  topology: 'hosted',
  kind: 'idle',
  nodePool: { upgradeType: 'Replace', nodes: 3 },
});

it('claims no progress until the first new node has joined', async () => {
  expect(await diagnoseAt(simulation, 2)).toMatchObject({
    verdict: 'unknown',
    estimate: undefined,
    findings: [{ rule: 'node-pool-awaits-node', severity: 'info' }],
  });
  expect(await diagnoseAt(simulation, 6)).toMatchObject({ verdict: 'progressing', findings: [] });
});
