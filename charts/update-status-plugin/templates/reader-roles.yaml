{{- /* Written by `npm run permissions` from src/cluster/kinds. Edit scripts/permissions.ts, not this file. */}}
{{- if .Values.roles.reader }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "update-status-plugin.name" . }}-reader
  labels:
    {{- include "update-status-plugin.labels" . | nindent 4 }}
rules:
  - apiGroups: [""]
    resources:
      - configmaps
    resourceNames: [admin-gates, admin-acks]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources:
      - events
      - limitranges
      - namespaces
      - nodes
      - persistentvolumes
      - persistentvolumeclaims
      - pods
      - resourcequotas
    verbs: [get, list, watch]
  - apiGroups: [admissionregistration.k8s.io]
    resources:
      - mutatingwebhookconfigurations
      - validatingwebhookconfigurations
    verbs: [get, list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources:
      - customresourcedefinitions
    verbs: [get, list, watch]
  - apiGroups: [apiregistration.k8s.io]
    resources:
      - apiservices
    verbs: [get, list, watch]
  - apiGroups: [apiserver.openshift.io]
    resources:
      - apirequestcounts
    verbs: [get, list, watch]
  - apiGroups: [apps]
    resources:
      - daemonsets
      - deployments
      - replicasets
      - statefulsets
    verbs: [get, list, watch]
  - apiGroups: [batch]
    resources:
      - jobs
    verbs: [get, list, watch]
  - apiGroups: [ceph.rook.io]
    resources:
      - cephclusters
    verbs: [get, list, watch]
  - apiGroups: [certificates.k8s.io]
    resources:
      - certificatesigningrequests
    verbs: [get, list, watch]
  - apiGroups: [config.openshift.io]
    resources:
      - clusterimagepolicies
      - clusteroperators
      - clusterversions
      - imagedigestmirrorsets
      - infrastructures
      - proxies
    verbs: [get, list, watch]
  - apiGroups: [controlplane.operator.openshift.io]
    resources:
      - podnetworkconnectivitychecks
    verbs: [get, list, watch]
  - apiGroups: [discovery.k8s.io]
    resources:
      - endpointslices
    verbs: [get, list, watch]
  - apiGroups: [kmm.sigs.x-k8s.io]
    resources:
      - modules
    verbs: [get, list, watch]
  - apiGroups: [kubevirt.io]
    resources:
      - virtualmachineinstances
      - virtualmachineinstancemigrations
    verbs: [get, list, watch]
  - apiGroups: [machine.openshift.io]
    resources:
      - machines
      - machinehealthchecks
    verbs: [get, list, watch]
  - apiGroups: [machineconfiguration.openshift.io]
    resources:
      - machineconfignodes
      - machineconfigpools
      - machineosbuilds
      - machineosconfigs
    verbs: [get, list, watch]
  - apiGroups: [nodemaintenance.medik8s.io]
    resources:
      - nodemaintenances
    verbs: [get, list, watch]
  - apiGroups: [operator.openshift.io]
    resources:
      - authentications
      - consoles
      - dnses
      - imagecontentsourcepolicies
      - kubeapiservers
      - networks
    verbs: [get, list, watch]
  - apiGroups: [operators.coreos.com]
    resources:
      - clusterserviceversions
      - subscriptions
    verbs: [get, list, watch]
  - apiGroups: [packages.operators.coreos.com]
    resources:
      - packagemanifests
    verbs: [get, list, watch]
  - apiGroups: [policy]
    resources:
      - poddisruptionbudgets
    verbs: [get, list, watch]
  - apiGroups: [security.openshift.io]
    resources:
      - securitycontextconstraints
    verbs: [get, list, watch]
  - apiGroups: [sriovnetwork.openshift.io]
    resources:
      - sriovnetworknodestates
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources:
      - pods/log
    verbs: [get]
  # For the command line to find alerts, and to verify the host that serves them.
  - apiGroups: [route.openshift.io]
    resources:
      - routes
    resourceNames: [thanos-querier]
    verbs: [get]
  - apiGroups: [""]
    resources:
      - configmaps
    resourceNames: [default-ingress-cert]
    verbs: [get]
{{- end }}
{{- if .Values.roles.machineConfigReader }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "update-status-plugin.name" . }}-machine-config-reader
  labels:
    {{- include "update-status-plugin.labels" . | nindent 4 }}
  annotations:
    kubernetes.io/description: Whoever holds this role can read the cluster's pull secret.
rules:
  - apiGroups: [machineconfiguration.openshift.io]
    resources:
      - machineconfigs
    verbs: [get, list, watch]
{{- end }}
