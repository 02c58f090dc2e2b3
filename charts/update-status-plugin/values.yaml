# Any image with nginx, sh, tar and gzip: the plugin's files are in this chart. With no repository, tag
# or digest, it is the cluster's own where Helm can look that up, and else
# registry.access.redhat.com/ubi9/nginx-124:latest.
image:
  repository: ''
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
# Each key replaces its default, which is a preferred podAntiAffinity. The hooks take only nodeAffinity.
affinity: {}

# For every object and pod.
commonLabels: {}
# For the server's and the hooks' pods.
podAnnotations: {}
# For a namespace with no SCC, as in { runAsUser: 1001 }. Elsewhere, the SCC chooses the user.
podSecurityContext: {}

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
  # Any image with bash and oc. With no repository, tag or digest, it is the cluster's own where Helm
  # can look that up, and else registry.redhat.io/openshift4/ose-cli-rhel9:v4.19.
  image:
    repository: ''
    tag: ''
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
