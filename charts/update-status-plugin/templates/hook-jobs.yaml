{{- if .Values.hooks.enabled }}
{{- $image := include "update-status-plugin.hookImage" . | fromJson }}
{{- range $action, $events := include "update-status-plugin.hooks" . | fromYaml }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "update-status-plugin.name" $ }}-{{ $action }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "update-status-plugin.labels" $ | nindent 4 }}
  annotations:
    helm.sh/hook: {{ $events }}
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  # Fails before Helm's five minutes are up, also when the image cannot be pulled.
  activeDeadlineSeconds: 240
  # A failed Job keeps its log for an hour, then removes itself.
  ttlSecondsAfterFinished: 3600
  template:
    metadata:
      {{- include "update-status-plugin.podMetadata" (dict "root" $ "component" "hook" "annotations" dict) | nindent 6 }}
    spec:
      restartPolicy: Never
      serviceAccountName: {{ include "update-status-plugin.name" $ }}-{{ $action }}
      {{- include "update-status-plugin.podSettings" (dict "root" $ "image" $image) | nindent 6 }}
      {{- /* A rule that keeps the server's pods apart could leave no node for a hook. */}}
      {{- with ($.Values.affinity).nodeAffinity }}
      affinity:
        nodeAffinity:
          {{- toYaml . | nindent 10 }}
      {{- end }}
      containers:
        - name: {{ $action }}
          {{- include "update-status-plugin.containerSettings" $image | nindent 10 }}
          command:
            - bash
            - -c
            - |
              {{- $.Files.Get "files/set-plugin-state.sh" | nindent 14 }}
            - set-plugin-state
            - {{ $action }}
            - {{ include "update-status-plugin.name" $ }}
          env:
            # oc writes its discovery cache there.
            - name: HOME
              value: /tmp
          resources:
            {{- toYaml $.Values.hooks.resources | nindent 12 }}
          volumeMounts:
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir: {}
{{- end }}
{{- end }}
