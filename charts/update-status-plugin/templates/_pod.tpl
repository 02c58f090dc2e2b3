{{/* Takes defaults and values, and prints the defaults with each key of the values replaced whole. */}}
{{- define "update-status-plugin.override" -}}
{{- range $key, $value := .values }}
{{- $_ := set $.defaults $key $value }}
{{- end -}}
{{ toYaml .defaults }}
{{- end }}

{{/* The metadata of a pod. Takes the root, a component and annotations. */}}
{{- define "update-status-plugin.podMetadata" -}}
{{- $labels := dict "app.kubernetes.io/name" (include "update-status-plugin.name" .root) "app.kubernetes.io/component" .component -}}
{{- $annotations := set .annotations "openshift.io/required-scc" "restricted-v2" -}}
labels:
  {{- include "update-status-plugin.withCommonLabels" (dict "root" .root "labels" $labels) | nindent 2 }}
annotations:
  {{- include "update-status-plugin.override" (dict "defaults" $annotations "values" .root.Values.podAnnotations) | nindent 2 }}
{{- end }}

{{/* Preferred, because a required rule leaves a replica Pending on a small cluster. */}}
{{- define "update-status-plugin.defaultAffinity" -}}
podAntiAffinity:
  preferredDuringSchedulingIgnoredDuringExecution:
    - weight: 100
      podAffinityTerm:
        topologyKey: kubernetes.io/hostname
        labelSelector:
          matchLabels:
            {{- include "update-status-plugin.serverSelector" . | nindent 12 }}
{{- end }}

{{/*
What the server's and the hooks' pods share. Takes the root and the pod's image.
By default, the SCC chooses the user and the group.
*/}}
{{- define "update-status-plugin.podSettings" -}}
{{- $values := .root.Values -}}
{{- $restricted := dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault") -}}
securityContext:
  {{- include "update-status-plugin.override" (dict "defaults" $restricted "values" $values.podSecurityContext) | nindent 2 }}
{{- $settings := pick $values "imagePullSecrets" "nodeSelector" "priorityClassName" "tolerations" | deepCopy }}
{{- /* The digest stays when the cluster migrates to multi-architecture, so the pod must stay off the new nodes. */}}
{{- if eq .image.source "release" }}
{{- with include "update-status-plugin.releaseArchitecture" .root }}
{{- $_ := merge $settings (dict "nodeSelector" (dict "kubernetes.io/arch" .)) }}
{{- end }}
{{- end }}
{{- range $key, $value := $settings }}
{{- if $value }}
{{ dict $key $value | toYaml }}
{{- end }}
{{- end }}
{{- end }}

{{/* What every container shares. Takes its image. */}}
{{- define "update-status-plugin.containerSettings" -}}
image: {{ .reference | quote }}
imagePullPolicy: {{ .pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
{{- end }}
