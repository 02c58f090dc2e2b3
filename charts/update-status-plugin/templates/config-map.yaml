apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "plugin.metadata" . | nindent 2 }}
data:
  nginx.conf: {{ .Files.Get "files/nginx.conf" | toYaml | indent 2 | trim }}
