import { expect, it } from 'vitest';
import { ago, budget, pod, type PodOptions } from '../assessment/testing/objects';
import { obstacleFor } from './eviction';
import type { PodDisruptionBudget } from './objects';

const roomy = budget('shop/web', { needs: 1, of: 3 });
const spent = budget('shop/web', { needs: 1, of: 2, ready: 1 });
const short = budget('shop/web', { needs: 2, of: 3, ready: 1 });
const impossible = budget('shop/web', { needs: 1, of: 1 });
const lenient = { ...short, spec: { unhealthyPodEvictionPolicy: 'AlwaysAllow' } };

const outdated = ({ metadata, status }: PodDisruptionBudget) => ({
  metadata: { ...metadata, generation: 2 },
  status: { ...status, observedGeneration: 1 },
});

it.each<[string, PodOptions, PodDisruptionBudget[], string | undefined]>([
  ["a DaemonSet's pod", { owner: 'DaemonSet/web' }, [impossible], undefined],
  [
    'a static pod',
    { metadata: { annotations: { 'kubernetes.io/config.mirror': '' } } },
    [impossible],
    undefined,
  ],
  ['a pod being deleted', { metadata: { deletionTimestamp: ago(1) } }, [impossible], 'terminating'],
  ['a finished pod', { state: 'failed' }, [impossible], undefined],
  ['a pending pod', { state: 'creating' }, [roomy, roomy], undefined],
  ['a virtual machine', { owner: 'VirtualMachineInstance/web' }, [], 'virtual-machine'],
  ['no budget', {}, [], undefined],
  ['two budgets, even for an unready pod', { state: 'not-ready' }, [roomy, lenient], 'two-budgets'],
  ['an unready pod under AlwaysAllow', { state: 'not-ready' }, [lenient], undefined],
  ['a ready pod under AlwaysAllow', {}, [lenient], 'budget-at-zero'],
  ['an unready pod while enough are healthy', { state: 'not-ready' }, [spent], undefined],
  ['an unready pod while too few are', { state: 'not-ready' }, [short], 'budget-at-zero'],
  ['a budget with room', {}, [roomy], undefined],
  ['a spent budget', {}, [spent], 'budget-at-zero'],
  ['a budget that needs every pod', {}, [impossible], 'impossible-budget'],
  ['an outdated budget with room', {}, [outdated(roomy)], 'budget-at-zero'],
  ['an impossible budget that was just edited', {}, [outdated(impossible)], 'budget-at-zero'],
  ["an operator's budget", {}, [budget('openshift-logging/web', { needs: 2, of: 2 })], 'managed-budget'],
])('judges %s', (_, options, budgets, blockedBy) => {
  expect(obstacleFor(pod('shop/web-1', options), budgets)).toBe(blockedBy);
});
