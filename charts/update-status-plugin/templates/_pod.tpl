{{/* The image fields of a container. Takes the image's values and a default tag. */}}
{{- define "plugin.image" -}}
{{- $repository := required "image.repository is required. No image of this plugin is published: build and push one as docs/install.md shows." .image.repository -}}
{{- if .image.digest -}}
image: {{ printf "%s@%s" $repository .image.digest | quote }}
{{- else -}}
image: {{ printf "%s:%s" $repository (.image.tag | default .defaultTag) | quote }}
{{- end }}
imagePullPolicy: {{ .image.pullPolicy }}
{{- end }}

{{/* What the server's and the hooks' pods share. The SCC chooses the user and the group. */}}
{{- define "plugin.podSettings" -}}
securityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault
{{- range $key, $value := pick .Values "imagePullSecrets" "nodeSelector" "priorityClassName" "tolerations" }}
{{- if $value }}
{{ dict $key $value | toYaml }}
{{- end }}
{{- end }}
{{- end }}

{{- define "plugin.containerSettings" -}}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
{{- end }}
