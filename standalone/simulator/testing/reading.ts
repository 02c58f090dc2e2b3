import type { Kind, ObjectOf } from '../../../src/cluster/kinds';
import type { Condition, Node } from '../../../src/cluster/objects';
import type { Simulation } from '../simulate';

export const listAt = <K extends Kind>(simulation: Simulation, kind: K, minute: number): ObjectOf[K][] =>
  simulation.answerAt({ kind }, minute).items as ObjectOf[K][];

export const conditionOf = (
  object: { status?: { conditions?: Condition[] | null } } | undefined,
  type: string,
): Condition | undefined => object?.status?.conditions?.find((condition) => condition.type === type);

export const versionCondition = (
  simulation: Simulation,
  type: string,
  minute: number,
): Condition | undefined => conditionOf(listAt(simulation, 'ClusterVersion', minute)[0], type);

export const annotationOf = (node: Node, key: string): string | undefined =>
  node.metadata.annotations?.[`machineconfiguration.openshift.io/${key}`];

export const minutesOf = ({ minutes }: Simulation, step = 1): number[] =>
  Array.from({ length: Math.floor(minutes / step) + 1 }, (_, index) => index * step);

export const seeds = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);

/** Whether the cluster's own objects say that the release and every node are done. */
export function looksFinished(simulation: Simulation, minute: number): boolean {
  const [version] = listAt(simulation, 'ClusterVersion', minute);
  const targets = listAt(simulation, 'MachineConfigPool', minute).map(
    (pool) => pool.spec?.configuration?.name,
  );
  const configs = listAt(simulation, 'Node', minute).flatMap(
    (node) => annotationOf(node, 'currentConfig') ?? [],
  );
  return (
    version?.status?.history?.[0]?.state === 'Completed' &&
    Date.parse(version.status.history[0].completionTime ?? '') > simulation.timeAt(0) &&
    configs.every((config) => targets.includes(config))
  );
}
