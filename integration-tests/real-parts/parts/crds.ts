import { load } from 'js-yaml';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { API_RESOURCES } from '../../../src/cluster/kinds';
import type { ApiResource } from '../../../src/cluster/kinds/definition';
import type { Manifest } from './helm';
import { CRDS } from './paths';

export type Resource = Pick<ApiResource, 'group' | 'version' | 'plural' | 'namespaced'>;

/** What the chart writes, and the plugin does not read. */
const CHART_RESOURCES: Record<string, Resource> = {
  ConsolePlugin: {
    group: 'console.openshift.io',
    version: 'v1',
    plural: 'consoleplugins',
    namespaced: false,
  },
};

/** Accepts any content, so it checks no field. */
export function minimalCrd(kind: string, { group, version, plural, namespaced }: Resource) {
  return {
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: namespaced ? 'Namespaced' : 'Cluster',
      names: { kind, plural },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          subresources: { status: {} },
          schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
        },
      ],
    },
  };
}

function realCrds(): Manifest[] {
  // A folder that was asked for by name must exist.
  if (!process.env.OPENSHIFT_CRDS && !existsSync(CRDS)) return [];
  return readdirSync(CRDS).map((file) => load(readFileSync(path.join(CRDS, file), 'utf8')));
}

/** A CRD for each kind outside the given groups: the real one where it is at hand, or else a minimal one. */
export function crdsBeyond(builtInGroups: string[]): Manifest[] {
  const minimal = [...Object.entries(CHART_RESOURCES), ...Object.entries(API_RESOURCES)]
    .filter(([, { group }]) => !builtInGroups.includes(group))
    .map(([kind, resource]) => minimalCrd(kind, resource));
  return [...new Map([...minimal, ...realCrds()].map((crd) => [crd.metadata.name, crd])).values()];
}
