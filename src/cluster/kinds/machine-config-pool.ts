import * as v from 'valibot';
import { type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import {
  boolean,
  conditions,
  fields,
  labelSelector,
  named,
  number,
  numberOrText,
  objectWith,
} from './fields';

export const MachineConfigPool = {
  resource: clusterScoped('machineconfiguration.openshift.io/v1', 'machineconfigpools'),
  purpose: (t) => t('This is needed to show the progress of each MachineConfigPool.'),
  scopes: [{}],
  clusterReader: 'yes',
  dumps: { insights: ['config/machineconfigpools/*'], shortNames: ['mcp', 'pools'] },
  annotations: ['machineconfiguration.openshift.io/', 'sriovnetwork.openshift.io/state'],
  schema: objectWith({
    spec: fields({
      paused: boolean,
      maxUnavailable: numberOrText,
      nodeSelector: v.nullable(labelSelector),
      configuration: named,
    }),
    status: fields({
      observedGeneration: number,
      configuration: named,
      conditions,
      machineCount: number,
      updatedMachineCount: number,
      readyMachineCount: number,
      unavailableMachineCount: number,
      degradedMachineCount: number,
    }),
  }),
} satisfies ApiDefinition;

export type MachineConfigPool = ObjectFrom<typeof MachineConfigPool>;
