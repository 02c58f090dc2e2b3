import { ANY, type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { conditions, fields, objectWith, text } from './fields';

export const VirtualMachineInstanceMigration = {
  resource: namespaced('kubevirt.io/v1', 'virtualmachineinstancemigrations'),
  purpose: (t) => t("This is needed to tell why a virtual machine's migration does not finish."),
  scopes: [{ namespace: ANY }],
  clusterReader: 'through its Operator',
  dumps: { shortNames: ['vmim'] },
  annotations: ['kubevirt.io/evacuationMigration'],
  schema: objectWith({
    spec: fields({ vmiName: text }),
    status: fields({
      phase: text,
      conditions,
      migrationState: fields({ targetPod: text, failureReason: text }),
    }),
  }),
} satisfies ApiDefinition;

export type VirtualMachineInstanceMigration = ObjectFrom<typeof VirtualMachineInstanceMigration>;
