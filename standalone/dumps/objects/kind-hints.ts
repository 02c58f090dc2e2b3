// Guesses at what a file was meant to hold, for when it cannot say so itself.
import { API_RESOURCES, type ApiKind, isKind, type Kind } from '../../../src/cluster/kinds';

const SHORT_NAMES: Record<string, Kind> = {
  alerts: 'Alert',
  co: 'ClusterOperator',
  csr: 'CertificateSigningRequest',
  cv: 'ClusterVersion',
  mc: 'MachineConfig',
  mcn: 'MachineConfigNode',
  mcp: 'MachineConfigPool',
  operators: 'ClusterOperator',
  pdb: 'PodDisruptionBudget',
  pdbs: 'PodDisruptionBudget',
  pools: 'MachineConfigPool',
};

const KIND_OF_WORD = new Map([
  ...Object.entries(SHORT_NAMES),
  ...Object.entries(API_RESOURCES).flatMap(([kind, { plural }]) =>
    [plural, kind.toLowerCase()].map((word) => [word, kind as ApiKind] as const),
  ),
]);

/** From a name such as `cluster-mcp.yaml`. */
export function kindsInFileName(path: string): Kind[] {
  const [, stem = ''] = /([^/\\]+)\.(?:ya?ml|json)(?:\.gz)?$/.exec(path.toLowerCase()) ?? [];
  return stem.split(/[^a-z]+/).flatMap((word) => KIND_OF_WORD.get(word) ?? []);
}

/** From the `kind` fields of a text that does not parse, leaving out those of mere references. */
export function kindsInText(text: string): Kind[] {
  const fields = text.matchAll(/(?:^(?:- | {0,4})kind: "?|"kind": ?")(\w+?)(?:List)?\b(?!",\s*"name")/gm);
  return [...new Set(Array.from(fields, ([, kind = '']) => kind))].filter(isKind);
}
