export interface Budget {
  minAvailable?: number | string;
  maxUnavailable?: number | string;
  unhealthyPodEvictionPolicy?: 'AlwaysAllow';
}

/** Its name is also its namespace, its budget's name and its label `app`. */
export interface Workload {
  name: string;
  kind: 'Deployment' | 'StatefulSet' | 'Job' | 'Pod';
  replicas: number;
  requests?: { cpu?: string; memory?: string };
  hostPort?: number;
  /** A StatefulSet gets a volume for each replica, and the others share one. */
  hasVolume?: boolean;
  startsInOrder?: boolean;
  /** Fields of the pod's spec that say where it may run. */
  placement?: object;
  budget?: Budget;
}

const CLAIM = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };

export const selectorOf = (app: string): object => ({ matchLabels: { app } });

function podSpec({ name, kind, requests, hostPort, hasVolume, placement }: Workload): object {
  const ports = hostPort ? [{ containerPort: hostPort, hostPort }] : undefined;
  const sharesClaim = hasVolume && kind !== 'StatefulSet';
  return {
    containers: [{ name: 'main', image: 'example.com/app:1', resources: { requests }, ports }],
    volumes: sharesClaim ? [{ name: 'data', persistentVolumeClaim: { claimName: name } }] : undefined,
    restartPolicy: kind === 'Job' ? 'Never' : 'Always',
    ...placement,
  };
}

function podsOrController(workload: Workload): object[] {
  const { name, kind, replicas, hasVolume, startsInOrder } = workload;
  const labels = { app: name };
  const template = { metadata: { labels }, spec: podSpec(workload) };
  const controller = (apiVersion: string, spec: object): object[] => [
    { apiVersion, kind, metadata: { name }, spec: { template, ...spec } },
  ];
  switch (kind) {
    case 'Deployment':
      return controller('apps/v1', { replicas, selector: selectorOf(name) });
    case 'StatefulSet':
      return controller('apps/v1', {
        replicas,
        selector: selectorOf(name),
        podManagementPolicy: startsInOrder ? 'OrderedReady' : 'Parallel',
        volumeClaimTemplates: hasVolume ? [{ metadata: { name: 'data' }, spec: CLAIM }] : undefined,
      });
    case 'Job':
      return controller('batch/v1', { parallelism: replicas });
    case 'Pod':
      return Array.from({ length: replicas }, (_, index) => ({
        apiVersion: 'v1',
        kind,
        metadata: { name: `${name}-${index}`, labels },
        spec: template.spec,
      }));
  }
}

export function objectsOf(workload: Workload): object[] {
  const { name, kind, hasVolume, budget } = workload;
  const metadata = { name };
  const objects = podsOrController(workload);
  if (hasVolume && kind !== 'StatefulSet')
    objects.unshift({ apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata, spec: CLAIM });
  if (budget) {
    const spec = { selector: selectorOf(name), ...budget };
    objects.push({ apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata, spec });
  }
  return objects;
}

export const quotaOf = (name: string, hard: object): object => ({
  apiVersion: 'v1',
  kind: 'ResourceQuota',
  metadata: { name },
  spec: { hard },
});
