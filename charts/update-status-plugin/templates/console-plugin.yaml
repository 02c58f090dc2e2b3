apiVersion: console.openshift.io/v1
kind: ConsolePlugin
metadata:
  name: {{ include "update-status-plugin.name" . }}
  labels:
    {{- include "update-status-plugin.labels" . | nindent 4 }}
spec:
  displayName: Update Status
  backend:
    type: Service
    service:
      name: {{ include "update-status-plugin.name" . }}
      namespace: {{ .Release.Namespace | quote }}
      port: 9443
      basePath: /
  i18n:
    loadType: {{ .Values.i18n.loadType }}
