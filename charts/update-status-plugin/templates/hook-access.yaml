{{- /* The hooks' permission to edit the console exists only while a hook runs. */}}
{{- define "update-status-plugin.hookAccessMetadata" -}}
name: {{ include "update-status-plugin.name" . }}-hook
labels:
  {{- include "update-status-plugin.labels" . | nindent 2 }}
annotations:
  helm.sh/hook: post-install,post-upgrade,pre-delete
  helm.sh/hook-weight: "-1"
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded,hook-failed
{{- end }}
{{- if .Values.hooks.enabled }}
apiVersion: v1
kind: ServiceAccount
metadata:
  namespace: {{ .Release.Namespace | quote }}
  {{- include "update-status-plugin.hookAccessMetadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- include "update-status-plugin.hookAccessMetadata" . | nindent 2 }}
rules:
  - apiGroups: [operator.openshift.io]
    resources: [consoles]
    resourceNames: [cluster]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- include "update-status-plugin.hookAccessMetadata" . | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ include "update-status-plugin.name" . }}-hook
subjects:
  - kind: ServiceAccount
    name: {{ include "update-status-plugin.name" . }}-hook
    namespace: {{ .Release.Namespace | quote }}
{{- end }}
