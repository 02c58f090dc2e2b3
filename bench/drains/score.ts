// Compares the product's warnings with the first drain that really blocked.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { ReportedFinding, UpdateReport } from '../../src/report/update-report';
import type { Block, Recording } from './oracle';

export const CAUSES = [
  'The replacement finds no node',
  'A quota refuses the replacement',
  'A webhook refuses the replacement',
  'The pod has no controller',
  'A webhook fails the eviction',
  'A pod is stuck terminating',
  'The budget allows nothing at the start',
  'Nothing recorded explains it',
] as const;

export type Cause = (typeof CAUSES)[number];

export interface Score {
  outcome: 'foreseen' | 'missed' | 'false block' | 'rightly silent';
  cause?: Cause;
  warnings: ReportedFinding[];
}

interface DumpedObject {
  kind: string;
  metadata: { name: string; namespace?: string; deletionTimestamp?: string; ownerReferences?: object[] };
  status?: { disruptionsAllowed?: number };
}

/** Any other warning is taken to foretell a block, so that a new rule cannot escape the count of false ones. */
const LOSES_PODS = 'next-pod-without-controller';

const idOf = ({ namespace, name }: DumpedObject['metadata']): string =>
  namespace ? `${namespace}/${name}` : name;

const withSymptoms = (finding: ReportedFinding): ReportedFinding[] => [
  finding,
  ...finding.symptoms.flatMap(withSymptoms),
];

function warningsOf(command: string, { dump, now }: Recording): ReportedFinding[] {
  const args = [command, 'check', '--json', '--now', now, dump];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (!stdout) throw new Error(`The check of ${dump} failed: ${stderr}`);
  return (JSON.parse(stdout) as UpdateReport).readiness
    .filter(({ severity }) => severity !== 'info')
    .flatMap(withSymptoms)
    .filter(({ rule }) => rule !== LOSES_PODS);
}

/** Why the drain blocked, and the objects that held it. A generated namespace has at most one budget. */
function explain(block: Block, objects: DumpedObject[]): { cause: Cause; holders: DumpedObject[] } {
  const namespaces = block.pods.map((pod) => pod.split('/')[0]);
  const nearby = (kind: string): DumpedObject[] =>
    objects.filter((object) => object.kind === kind && namespaces.includes(object.metadata.namespace));
  const pods = nearby('Pod').filter(({ metadata }) => block.pods.includes(idOf(metadata)));
  const budgets = nearby('PodDisruptionBudget');
  const webhooks = objects.filter(({ kind }) => kind.endsWith('WebhookConfiguration'));
  const says = (lines: string[], text: string): boolean => lines.some((line) => line.includes(text));
  const holders = [...pods, ...budgets];

  const terminating = pods.filter(({ metadata }) => metadata.deletionTimestamp);
  if (terminating.length > 0) return { cause: 'A pod is stuck terminating', holders: terminating };
  if (says(block.errors, 'failed calling webhook'))
    return { cause: 'A webhook fails the eviction', holders: [...pods, ...webhooks] };
  if (!says(block.errors, 'disruption budget')) return { cause: 'Nothing recorded explains it', holders };
  if (budgets.some(({ status }) => status?.disruptionsAllowed === 0))
    return { cause: 'The budget allows nothing at the start', holders };
  if (pods.some(({ metadata }) => !metadata.ownerReferences))
    return { cause: 'The pod has no controller', holders };
  if (block.pending.some((pod) => namespaces.includes(pod.split('/')[0])))
    return { cause: 'The replacement finds no node', holders };
  if (says(block.notCreated, 'failed calling webhook'))
    return { cause: 'A webhook refuses the replacement', holders: [...holders, ...webhooks] };
  if (says(block.notCreated, 'quota')) return { cause: 'A quota refuses the replacement', holders };
  return { cause: 'Nothing recorded explains it', holders };
}

export function score(command: string, recording: Recording): Score {
  const warnings = warningsOf(command, recording);
  // A real update stops at the first block, so the later ones prove nothing.
  const [block] = recording.blocked;
  if (!block) return { outcome: warnings.length > 0 ? 'false block' : 'rightly silent', warnings };

  const { items } = JSON.parse(readFileSync(recording.dump, 'utf8')) as { items: DumpedObject[] };
  const { cause, holders } = explain(block, items);
  const culprits = [
    `Node ${block.node}`,
    ...holders.map(({ kind, metadata }) => `${kind} ${idOf(metadata)}`),
  ];
  const named = warnings.flatMap(({ resources }) => resources.map((one) => `${one.kind} ${idOf(one)}`));
  return { outcome: named.some((one) => culprits.includes(one)) ? 'foreseen' : 'missed', cause, warnings };
}
