{{/* The console loads the plugin only under the name in its manifest, so no name follows the release. */}}
{{- define "plugin.name" -}}
update-status-plugin
{{- end }}

{{- define "plugin.certificateSecret" -}}
{{ .Values.certificate.secretName | default (printf "%s-cert" (include "plugin.name" .)) }}
{{- end }}

{{/* Takes the root and some labels. They win over commonLabels, which so cannot break a selector. */}}
{{- define "plugin.withCommonLabels" -}}
{{ merge .labels (.root.Values.commonLabels | default dict) | toYaml }}
{{- end }}

{{- define "plugin.labels" -}}
{{- $labels := dict
  "app.kubernetes.io/name" (include "plugin.name" .)
  "app.kubernetes.io/instance" .Release.Name
  "app.kubernetes.io/version" .Chart.AppVersion
  "app.kubernetes.io/managed-by" .Release.Service -}}
{{ include "plugin.withCommonLabels" (dict "root" . "labels" $labels) }}
{{- end }}

{{/* The component keeps the hooks' pods out of the Service, the NetworkPolicy and the budget. */}}
{{- define "plugin.serverSelector" -}}
app.kubernetes.io/name: {{ include "plugin.name" . }}
app.kubernetes.io/component: server
{{- end }}

{{/* The metadata of a namespaced object that carries the plugin's name. */}}
{{- define "plugin.metadata" -}}
name: {{ include "plugin.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "plugin.labels" . | nindent 2 }}
{{- end }}
