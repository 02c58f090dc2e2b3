import * as v from 'valibot';
import { ANY, type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { fields, objectWith, text, time } from './fields';

export const CephCluster = {
  resource: namespaced('ceph.rook.io/v1', 'cephclusters'),
  purpose: (t) => t('This is needed to tell whether a drain waits for Ceph to recover.'),
  scopes: [{ namespace: ANY }],
  clusterReader: 'through its Operator',
  schema: objectWith({
    status: fields({
      phase: text,
      message: text,
      ceph: fields({
        health: text,
        lastChanged: time,
        lastChecked: time,
        details: v.record(text, fields({ message: text, severity: text })),
      }),
    }),
  }),
} satisfies ApiDefinition;

export type CephCluster = ObjectFrom<typeof CephCluster>;
