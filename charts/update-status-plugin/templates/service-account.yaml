apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "plugin.metadata" . | nindent 2 }}
automountServiceAccountToken: false
