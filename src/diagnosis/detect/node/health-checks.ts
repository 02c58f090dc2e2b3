import { resourceOf } from '../../../cluster/resource';
import { sortedByName } from '../../../shared/ordering';
import type { Update } from '../../../update/update';
import { ownFault } from '../detector';

export const PAUSED_ANNOTATION = 'cluster.x-k8s.io/paused';

/** A kind that is absent may only be missing from a dump, so the cluster Operator is what tells. */
export const hasMachineApi = ({ topology, operators, operatorsState }: Update): boolean =>
  topology !== 'hosted' &&
  (operatorsState !== 'ready' || operators.some(({ name }) => name === 'machine-api'));

/** Those that would replace a node that is not ready. */
export const activeHealthChecks = ownFault('start', ({ ask, update }) =>
  sortedByName(ask({ kind: 'MachineHealthCheck' }, hasMachineApi(update)).items).flatMap((check) => {
    const { metadata, spec, status } = check;
    const tests = spec?.unhealthyConditions ?? [];
    const isActive =
      metadata.annotations?.[PAUSED_ANNOTATION] === undefined && status?.expectedMachines !== 0;
    if (!isActive || !tests.some(({ type }) => type === 'Ready')) return [];
    return {
      object: resourceOf('MachineHealthCheck', check),
      evidence: tests.map(({ type = '', status = '', timeout = '' }) => `${type}=${status}: ${timeout}`),
      acceptAs: `${metadata.namespace ?? ''}/${metadata.name}`,
    };
  }),
);
