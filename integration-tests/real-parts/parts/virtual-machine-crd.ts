/** A stand-in that accepts any content, since KubeVirt's CRD is not part of openshift/api. */
export const VIRTUAL_MACHINES = {
  metadata: { name: 'virtualmachineinstances.kubevirt.io' },
  spec: {
    group: 'kubevirt.io',
    scope: 'Namespaced',
    names: { kind: 'VirtualMachineInstance', plural: 'virtualmachineinstances' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
};
