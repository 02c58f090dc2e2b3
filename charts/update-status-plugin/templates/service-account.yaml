apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "update-status-plugin.metadata" . | nindent 2 }}
automountServiceAccountToken: false
