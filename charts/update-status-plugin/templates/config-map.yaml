apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "update-status-plugin.metadata" . | nindent 2 }}
data:
  nginx.conf: {{ include "update-status-plugin.nginxConf" . | toYaml | indent 2 | trim }}
