{{/* The image fields of a container. Takes the image's values and a default tag. */}}
{{- define "update-status-plugin.image" -}}
{{- $repository := required "image.repository is required. No image of this plugin is published: build and push one as docs/install.md shows." .image.repository -}}
{{- if .image.digest -}}
image: {{ printf "%s@%s" $repository .image.digest | quote }}
{{- else -}}
image: {{ printf "%s:%s" $repository (.image.tag | default .defaultTag) | quote }}
{{- end }}
imagePullPolicy: {{ .image.pullPolicy }}
{{- end }}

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

{{/* What the server's and the hooks' pods share. By default, the SCC chooses the user and the group. */}}
{{- define "update-status-plugin.podSettings" -}}
{{- $restricted := dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault") -}}
securityContext:
  {{- include "update-status-plugin.override" (dict "defaults" $restricted "values" .Values.podSecurityContext) | nindent 2 }}
{{- range $key, $value := pick .Values "imagePullSecrets" "nodeSelector" "priorityClassName" "tolerations" }}
{{- if $value }}
{{ dict $key $value | toYaml }}
{{- end }}
{{- end }}
{{- end }}

{{- define "update-status-plugin.containerSettings" -}}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
{{- end }}
