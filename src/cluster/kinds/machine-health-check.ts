import * as v from 'valibot';
import { type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { conditionStatus, fields, number, objectWith, text } from './fields';

export const MachineHealthCheck = {
  resource: namespaced('machine.openshift.io/v1beta1', 'machinehealthchecks'),
  purpose: (t) => t('This is needed to name the MachineHealthChecks that could replace a rebooting node.'),
  scopes: [{}],
  clusterReader: 'yes',
  dumps: { shortNames: ['mhc'] },
  annotations: ['cluster.x-k8s.io/paused'],
  schema: objectWith({
    spec: fields({
      unhealthyConditions: v.array(fields({ type: text, status: conditionStatus, timeout: text })),
    }),
    status: fields({ expectedMachines: number }),
  }),
} satisfies ApiDefinition;

export type MachineHealthCheck = ObjectFrom<typeof MachineHealthCheck>;
