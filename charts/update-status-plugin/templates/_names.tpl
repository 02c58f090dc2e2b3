{{/* The console loads the plugin only under the name in its manifest, so no name follows the release. */}}
{{- define "update-status-plugin.name" -}}
update-status-plugin
{{- end }}

{{- define "update-status-plugin.certificateSecret" -}}
{{ .Values.certificate.secretName | default (printf "%s-cert" (include "update-status-plugin.name" .)) }}
{{- end }}

{{/* Takes the root and some labels. They win over commonLabels, which so cannot break a selector. */}}
{{- define "update-status-plugin.withCommonLabels" -}}
{{ merge .labels (.root.Values.commonLabels | default dict) | toYaml }}
{{- end }}

{{- define "update-status-plugin.labels" -}}
{{- $labels := dict
  "app.kubernetes.io/name" (include "update-status-plugin.name" .)
  "app.kubernetes.io/instance" .Release.Name
  "app.kubernetes.io/version" .Chart.AppVersion
  "app.kubernetes.io/managed-by" .Release.Service -}}
{{ include "update-status-plugin.withCommonLabels" (dict "root" . "labels" $labels) }}
{{- end }}

{{/* The component keeps the hooks' pods out of the Service, the NetworkPolicy and the budget. */}}
{{- define "update-status-plugin.serverSelector" -}}
app.kubernetes.io/name: {{ include "update-status-plugin.name" . }}
app.kubernetes.io/component: server
{{- end }}

{{/* The metadata of a namespaced object that carries the plugin's name. */}}
{{- define "update-status-plugin.metadata" -}}
name: {{ include "update-status-plugin.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "update-status-plugin.labels" . | nindent 2 }}
{{- end }}
