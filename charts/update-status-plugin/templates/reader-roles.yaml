{{- if .Values.roles.reader }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "plugin.name" . }}-reader
  labels:
    {{- include "plugin.labels" . | nindent 4 }}
rules:
  - apiGroups: [config.openshift.io]
    resources: [clusterversions, clusteroperators, infrastructures]
    verbs: [get, list, watch]
  - apiGroups: [machineconfiguration.openshift.io]
    resources: [machineconfigpools, machineconfignodes, machineosconfigs, machineosbuilds]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [nodes, pods, events]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [admin-gates, admin-acks]
    verbs: [get, list, watch]
  - apiGroups: [apps]
    resources: [deployments, daemonsets]
    verbs: [get, list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch]
  - apiGroups: [certificates.k8s.io]
    resources: [certificatesigningrequests]
    verbs: [get, list, watch]
  - apiGroups: [kubevirt.io]
    resources: [virtualmachineinstances]
    verbs: [get, list, watch]
{{- end }}
{{- if .Values.roles.machineConfigReader }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "plugin.name" . }}-machine-config-reader
  labels:
    {{- include "plugin.labels" . | nindent 4 }}
  annotations:
    kubernetes.io/description: Whoever holds this role can read the cluster's pull secret.
rules:
  - apiGroups: [machineconfiguration.openshift.io]
    resources: [machineconfigs]
    verbs: [get, list, watch]
{{- end }}
