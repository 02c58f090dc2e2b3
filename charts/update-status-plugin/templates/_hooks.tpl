{{/* Each hook's action, and the events that run it. */}}
{{- define "update-status-plugin.hooks" -}}
enable: post-install,post-upgrade
disable: pre-delete
{{- end }}

{{/* Takes the root, an action and its events. */}}
{{- define "update-status-plugin.hookAccessMetadata" -}}
name: {{ include "update-status-plugin.name" .root }}-{{ .action }}
labels:
  {{- include "update-status-plugin.labels" .root | nindent 2 }}
annotations:
  helm.sh/hook: {{ .events }}
  helm.sh/hook-weight: "-1"
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded,hook-failed
{{- end }}
