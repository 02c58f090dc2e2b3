apiVersion: v1
kind: Service
metadata:
  {{- include "update-status-plugin.metadata" . | nindent 2 }}
  {{- if not .Values.certificate.secretName }}
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: {{ include "update-status-plugin.certificateSecret" . }}
  {{- end }}
spec:
  selector:
    {{- include "update-status-plugin.serverSelector" . | nindent 4 }}
  ports:
    - name: https
      port: 9443
      targetPort: https
