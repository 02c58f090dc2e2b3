// npm run permissions [-- --check]: writes the chart's reader roles and their page from the definitions of the kinds.
import { API_KINDS, DEFINITIONS } from '../src/cluster/kinds';
import { ANY, type ApiDefinition } from '../src/cluster/kinds/definition';
import { groupBy } from '../src/shared/ordering';
import { english } from '../standalone/english';
import { code, generate, markdownTable } from './generated-files';

const NOTICE =
  'Written by `npm run permissions` from src/cluster/kinds. Edit scripts/permissions.ts, not this file.';

const definitions = API_KINDS.map((kind) => DEFINITIONS[kind]).sort((a, b) =>
  a.resource.group.localeCompare(b.resource.group, 'en'),
);

/** The only names that are read. The cluster's singletons need no such limit. */
function fixedNames({ resource, scopes = [{}] }: ApiDefinition): string[] {
  // RBAC cannot select by label, and every ConfigMap of the cluster would be too much to grant.
  const names = scopes.filter(({ withLabel }) => !withLabel).map(({ name = ANY }) => name);
  return resource.namespaced && !names.includes(ANY) ? names : [];
}

function rule(group: string, resources: string[], verbs: string, names: string[] = []): string {
  const limit = names.length > 0 ? [`    resourceNames: [${names.join(', ')}]`] : [];
  const lines = [
    `  - apiGroups: [${group || '""'}]`,
    '    resources:',
    ...resources.map((name) => `      - ${name}`),
  ];
  return [...lines, ...limit, `    verbs: [${verbs}]`].join('\n');
}

function rulesOf(role: ApiDefinition['role']): string {
  const granted = definitions.filter((definition) => definition.role === role);
  const alike = groupBy(granted, (each) => [each.resource.group, ...fixedNames(each)].join());
  const reads = [...alike.values()].flatMap((same) => {
    const plurals = same.map(({ resource }) => resource.plural);
    return rule(same[0].resource.group, plurals, 'get, list, watch', fixedNames(same[0]));
  });
  const gets = granted.flatMap(({ resource: { group, plural }, subresources = [] }) =>
    subresources.map((name) => rule(group, [`${plural}/${name}`], 'get')),
  );
  return [...reads, ...gets].join('\n');
}

const roles = `{{- /* ${NOTICE} */}}
{{- if .Values.roles.reader }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "update-status-plugin.name" . }}-reader
  labels:
    {{- include "update-status-plugin.labels" . | nindent 4 }}
rules:
${rulesOf(undefined)}
  # For the command line to find alerts, and to verify the host that serves them.
${rule('route.openshift.io', ['routes'], 'get', ['thanos-querier'])}
${rule('', ['configmaps'], 'get', ['default-ingress-cert'])}
{{- end }}
{{- if .Values.roles.machineConfigReader }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "update-status-plugin.name" . }}-machine-config-reader
  labels:
    {{- include "update-status-plugin.labels" . | nindent 4 }}
  annotations:
    kubernetes.io/description: Whoever holds this role can read the cluster's pull secret.
rules:
${rulesOf('machineConfigReader')}
{{- end }}
`;

const purposeOf = ({ purpose }: Pick<ApiDefinition, 'purpose'>): string =>
  purpose(english).replace(/^This is needed to (.*)\.$/, '$1');

function nameOf(definition: ApiDefinition): string {
  const { group, plural } = definition.resource;
  const names = fixedNames(definition).map(code).join(' and ');
  const resource = code(group ? `${plural}.${group}` : plural);
  return names ? `${resource} named ${names}` : resource;
}

const inClusterReader = (answer: ApiDefinition['clusterReader']): ApiDefinition[] =>
  definitions.filter(({ clusterReader }) => clusterReader === answer);

const listOf = (answer: ApiDefinition['clusterReader']): string =>
  inClusterReader(answer).map(nameOf).join(', ');

const notGranted = [
  ...[...groupBy(inClusterReader('no'), purposeOf)].map(([purpose, same]) => [
    same.map(nameOf).join(', '),
    purpose,
  ]),
  ['Alerts, which need `cluster-monitoring-view`', purposeOf(DEFINITIONS.Alert)],
];

const page = `<!-- ${NOTICE} -->

# Permissions

The tab reads the cluster as the signed-in user, and the command as the kubeconfig's user. Only ClusterVersion is required. When anything else is forbidden, the page says what it is needed for and shows the rest, and a verdict that needs it is \`unknown\`.

## What the tab reads

Each resource needs \`get\`, \`list\` and \`watch\`. A container's log needs \`get\` on \`pods/log\`. On a disconnected cluster, the release signatures are listed from the ConfigMaps of \`openshift-config-managed\`, and only their keys are kept. For [alerts](command-line.md#alerts), the command also reads the Route \`thanos-querier\` and the ConfigMap \`default-ingress-cert\`.

- **The role \`cluster-reader\` covers** ${listOf(undefined)}.
- **An add-on's own Operator extends it to** ${listOf('through its Operator')}.
- **It is not known whether it covers** ${listOf('not known')}.

It does not cover these:

${markdownTable(['Resource', 'Needed to'], notGranted)}

## Roles

\`cluster-reader\` is enough to follow an update and to find what holds it up, but with it alone the pre-flight check is \`incomplete\`. The chart offers two ClusterRoles, and binds them to nobody.

- \`roles.reader=true\` adds \`update-status-plugin-reader\`, which grants everything above but MachineConfigs, release signatures and the alerts themselves.
- \`roles.machineConfigReader=true\` adds \`update-status-plugin-machine-config-reader\`, which grants MachineConfigs.

\`\`\`sh
helm upgrade update-status-plugin charts/update-status-plugin \\
  -n update-status-plugin --reset-then-reuse-values --set roles.reader=true
oc adm policy add-cluster-role-to-group update-status-plugin-reader update-watchers
oc adm policy add-cluster-role-to-group cluster-monitoring-view update-watchers  # for alerts
oc -n openshift-config-managed policy add-role-to-group view update-watchers  # for signatures
\`\`\`

Know what you grant:

- **MachineConfigs hold the cluster's pull secret.** The tab keeps only their metadata and \`spec.osImageURL\`, but the role lets its holder read them whole. Without it, nodes are judged from pools and annotations, and a pinned OS image is not checked.
- Pods, their logs and their controllers are readable in every namespace, with any plain environment values, because any workload can block a drain.
- A ClusterRole cannot name a namespace, so the named ConfigMaps and the Route are readable in all of them.

## The chart's own accounts

The server's service account, \`update-status-plugin\`, has no role and no mounted token. The hooks' accounts, \`update-status-plugin-enable\` and \`update-status-plugin-disable\`, exist only while their hook runs, and may \`get\` and \`patch\` \`consoles.operator.openshift.io/cluster\`.
`;

generate('permissions', {
  'charts/update-status-plugin/templates/reader-roles.yaml': roles,
  'docs/permissions.md': page,
});
