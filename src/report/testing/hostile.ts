import { assessScenario } from '../../assessment/testing/simulated';
import type { ClusterOperator } from '../../cluster/objects';

/** A stuck update in which every unhealthy operator says `message`. */
export const assessSaying = (message: string) =>
  assessScenario('operator-degraded', (source, { kind }) => {
    if (kind !== 'ClusterOperator') return source;
    const items = (source.items as ClusterOperator[]).map((operator) => ({
      ...operator,
      status: {
        ...operator.status,
        conditions: operator.status!.conditions!.map((condition) => ({ ...condition, message })),
      },
    }));
    return { ...source, items };
  });
