// What an open drawer shows. It is read apart from the evidence, so it cannot change a finding or the verdict.
import type { Event } from '../cluster/objects';
import { eventsOfNode, warningsIn } from '../cluster/queries';
import { isDraining } from '../update/draining';
import type { NodeStatus } from '../update/nodes';
import type { OperatorStatus } from '../update/operators';
import { type Drain, readDrain } from './drains';
import { type NodeEvidence, readNode } from './nodes';
import { type OperatorEvidence, readOperator, workloadNamespaces } from './operators';
import { observe, type Observed, type Reading, type Scene } from './reader';

/** The operator or node whose drawer is open. */
export interface Focus {
  operator?: string | undefined;
  node?: string | undefined;
}

export interface NodeDetails extends NodeEvidence {
  events: Reading<Event>;
  drain: Drain | undefined;
}

export interface OperatorDetails extends Omit<OperatorEvidence, 'reachedAt'> {
  namespaces: string[];
  warnings: Reading<Event>[];
}

export const readNodeDetails = (node: NodeStatus, scene: Scene): Observed<NodeDetails> =>
  observe(scene, (reader) => {
    const evidence = readNode(node, reader, true);
    const drain = isDraining(node) ? readDrain(evidence, reader) : undefined;
    return { ...evidence, events: reader.ask(eventsOfNode(node.name)), drain };
  });

export const readOperatorDetails = (status: OperatorStatus, scene: Scene): Observed<OperatorDetails> =>
  observe(scene, (reader) => {
    const namespaces = workloadNamespaces(status);
    const warnings = namespaces.map((namespace) => reader.ask(warningsIn(namespace)));
    return { ...readOperator(status, reader, true), namespaces, warnings };
  });
