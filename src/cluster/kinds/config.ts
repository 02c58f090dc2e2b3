// How the cluster is configured: the config.openshift.io API group, and the platform's own ConfigMaps.
import * as v from 'valibot';
import { type ApiDefinition, blanked, clusterScoped, namespaced, type ObjectFrom } from './definition';
import {
  boolean,
  condition,
  conditions,
  fields,
  named,
  number,
  objectWith,
  optional,
  text,
  textMap,
  texts,
  time,
} from './fields';

const release = { version: text, image: text, architecture: text };
const historyEntry = fields({
  ...release,
  state: text,
  startedTime: time,
  completionTime: v.nullable(time),
  verified: boolean,
  acceptedRisks: text,
});
const risk = v.object({ name: text, ...optional({ message: text, url: text }) });

export const ClusterVersion = {
  resource: clusterScoped('config.openshift.io/v1', 'clusterversions'),
  purpose: (t) => t('This is needed to show the update itself.'),
  scopes: [{ name: 'version' }],
  dumps: { insights: ['config/version'], shortNames: ['cv'] },
  schema: objectWith({
    spec: fields({
      clusterID: text,
      channel: text,
      upstream: text,
      signatureStores: v.array(fields({})),
      desiredUpdate: fields({ ...release, force: boolean, mode: text, acceptRisks: v.array(named) }),
      overrides: v.array(
        v.object({
          kind: text,
          name: text,
          ...optional({ group: text, namespace: text, unmanaged: boolean }),
        }),
      ),
    }),
    status: fields({
      observedGeneration: number,
      desired: fields(release),
      capabilities: fields({ enabledCapabilities: texts, knownCapabilities: texts }),
      history: v.nullable(v.array(historyEntry)),
      conditions,
      availableUpdates: v.nullable(v.array(fields(release))),
      conditionalUpdates: v.array(
        fields({ release: fields(release), risks: v.array(risk), conditions: v.array(condition) }),
      ),
    }),
  }),
} satisfies ApiDefinition;

export type ClusterVersion = ObjectFrom<typeof ClusterVersion>;
export type HistoryEntry = v.InferOutput<typeof historyEntry>;
export type Release = Pick<HistoryEntry, keyof typeof release>;

export const ClusterOperator = {
  resource: clusterScoped('config.openshift.io/v1', 'clusteroperators'),
  purpose: (t) => t('This is needed to show the state of each cluster Operator.'),
  dumps: { insights: ['config/clusteroperator/*'], shortNames: ['co', 'operators'] },
  annotations: ['include.release.openshift.io/', 'exclude.release.openshift.io/'],
  schema: objectWith({
    status: fields({
      conditions,
      versions: v.nullable(v.array(v.object({ name: text, version: text }))),
      relatedObjects: v.nullable(
        v.array(v.object({ resource: text, name: text, ...optional({ group: text, namespace: text }) })),
      ),
    }),
  }),
} satisfies ApiDefinition;

export type ClusterOperator = ObjectFrom<typeof ClusterOperator>;

export const Infrastructure = {
  resource: clusterScoped('config.openshift.io/v1', 'infrastructures'),
  purpose: (t) => t("This is needed to tell the cluster's name and topology."),
  scopes: [{ name: 'cluster' }],
  dumps: { insights: ['config/infrastructure'] },
  schema: objectWith({
    status: fields({
      controlPlaneTopology: text,
      infrastructureTopology: text,
      infrastructureName: text,
      apiServerURL: text,
    }),
  }),
} satisfies ApiDefinition;

export const ClusterImagePolicy = {
  resource: clusterScoped('config.openshift.io/v1', 'clusterimagepolicies'),
  purpose: (t) => t('This is needed to name the signature policy that refuses an image.'),
  clusterReader: 'not known',
  olderVersions: ['v1alpha1'],
  schema: objectWith({ spec: fields({ scopes: texts }) }),
} satisfies ApiDefinition;

export const ConfigMap = {
  resource: namespaced('v1', 'configmaps'),
  purpose: (t) =>
    t(
      'This is needed to name the administrator acknowledgments that an update requires, and to find the signature of a mirrored release.',
    ),
  scopes: [
    { namespace: 'openshift-config-managed', name: 'admin-gates' },
    { namespace: 'openshift-config', name: 'admin-acks' },
    { namespace: 'openshift-config-managed', withLabel: 'release.openshift.io/verification-signatures' },
  ],
  schema: objectWith({ data: v.nullable(textMap), binaryData: v.record(text, blanked) }),
} satisfies ApiDefinition;
