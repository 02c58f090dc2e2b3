{{- /*
A hook's permission to edit the console exists only while it runs. Each hook has its own, since
Argo CD 3.3 does not see pre-delete in a list of events, and would run that Job with no account.
*/}}
{{- if .Values.hooks.enabled }}
{{- range $action, $events := include "update-status-plugin.hooks" . | fromYaml }}
{{- $name := printf "%s-%s" (include "update-status-plugin.name" $) $action }}
{{- $metadata := include "update-status-plugin.hookAccessMetadata" (dict "root" $ "action" $action "events" $events) }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  namespace: {{ $.Release.Namespace | quote }}
  {{- $metadata | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- $metadata | nindent 2 }}
rules:
  - apiGroups: [operator.openshift.io]
    resources: [consoles]
    resourceNames: [cluster]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- $metadata | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $name }}
subjects:
  - kind: ServiceAccount
    name: {{ $name }}
    namespace: {{ $.Release.Namespace | quote }}
{{- end }}
{{- end }}
