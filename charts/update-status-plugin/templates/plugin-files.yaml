{{- /* Named by the archive's hash, so that new files roll the pods and no pod joins parts of two builds. */}}
{{- range $name, $part := include "update-status-plugin.archiveParts" . | fromJson }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "update-status-plugin.labels" $ | nindent 4 }}
immutable: true
binaryData:
  {{ $name }}: {{ $part | quote }}
{{- end }}
