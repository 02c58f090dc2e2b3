{{- /* The hooks' permission to edit the console exists only while a hook runs. */}}
{{- define "plugin.hookAccessMetadata" -}}
name: {{ include "plugin.name" . }}-hook
labels:
  {{- include "plugin.labels" . | nindent 2 }}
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
  {{- include "plugin.hookAccessMetadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- include "plugin.hookAccessMetadata" . | nindent 2 }}
rules:
  - apiGroups: [operator.openshift.io]
    resources: [consoles]
    resourceNames: [cluster]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- include "plugin.hookAccessMetadata" . | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ include "plugin.name" . }}-hook
subjects:
  - kind: ServiceAccount
    name: {{ include "plugin.name" . }}-hook
    namespace: {{ .Release.Namespace | quote }}
{{- end }}
