{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "update-status-plugin.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "update-status-plugin.serverSelector" . | nindent 6 }}
  # Egress is listed without a rule, which denies all of it.
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: openshift-console
      ports:
        - protocol: TCP
          port: 9443
{{- end }}
