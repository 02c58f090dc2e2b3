image:
  # Required. No image is published: build one from the Containerfile and push it.
  repository: ''
  # Empty means the chart's version.
  tag: ''
  # sha256:..., used instead of the tag.
  digest: ''
  pullPolicy: IfNotPresent

# For both images, as in [{ name: my-registry }].
imagePullSecrets: []

replicas: 2
resources:
  requests:
    cpu: 10m
    memory: 32Mi
priorityClassName: ''
nodeSelector: {}
tolerations: []

# Needs two schedulable nodes. With one, the budget blocks that node's drain, and so the update.
podDisruptionBudget:
  enabled: false

networkPolicy:
  enabled: true

certificate:
  # A TLS Secret of your own that the console trusts. Empty asks the service CA for one.
  secretName: ''

i18n:
  # Preload delays every console page while the plugin's pods are down.
  loadType: Lazy

# Jobs that enable the plugin on install and disable it on uninstall.
hooks:
  enabled: true
  # Any image with bash and oc.
  image:
    repository: registry.redhat.io/openshift4/ose-cli-rhel9
    tag: v4.19
    digest: ''
    pullPolicy: IfNotPresent
  resources:
    requests:
      cpu: 10m
      memory: 64Mi

# ClusterRoles for people who use the tab. The chart binds them to nobody.
roles:
  reader: false
  # MachineConfigs hold the cluster's pull secret.
  machineConfigReader: false
