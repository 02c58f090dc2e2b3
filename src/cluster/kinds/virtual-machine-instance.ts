import { type ApiDefinition, namespaced, type ObjectFrom } from './definition';
import { conditions, fields, objectWith, text, textMap } from './fields';

export const VirtualMachineInstance = {
  resource: namespaced('kubevirt.io/v1', 'virtualmachineinstances'),
  purpose: (t) => t('This is needed to name the virtual machines that cannot migrate.'),
  scopes: [{}],
  clusterReader: 'through its Operator',
  dumps: { shortNames: ['vmi'] },
  schema: objectWith({
    spec: fields({ evictionStrategy: text, nodeSelector: textMap }),
    status: fields({ phase: text, nodeName: text, evacuationNodeName: text, conditions }),
  }),
} satisfies ApiDefinition;

export type VirtualMachineInstance = ObjectFrom<typeof VirtualMachineInstance>;
