apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "plugin.metadata" . | nindent 2 }}
data:
  nginx.conf: {{ include "plugin.nginxConf" . | toYaml | indent 2 | trim }}
