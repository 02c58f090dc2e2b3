{{- include "update-status-plugin.requireOpenShiftVersion" . }}
{{- $image := include "update-status-plugin.serverImage" . | fromJson -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "update-status-plugin.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      {{- include "update-status-plugin.serverSelector" . | nindent 6 }}
  template:
    metadata:
      {{- $annotations := dict "checksum/nginx-conf" (include "update-status-plugin.nginxConf" . | sha256sum) }}
      {{- include "update-status-plugin.podMetadata" (dict "root" . "component" "server" "annotations" $annotations) | nindent 6 }}
    spec:
      serviceAccountName: {{ include "update-status-plugin.name" . }}
      automountServiceAccountToken: false
      {{- include "update-status-plugin.podSettings" (dict "root" . "image" $image) | nindent 6 }}
      affinity:
        {{- $affinity := include "update-status-plugin.defaultAffinity" . | fromYaml }}
        {{- include "update-status-plugin.override" (dict "defaults" $affinity "values" .Values.affinity) | nindent 8 }}
      initContainers:
        - name: unpack
          {{- include "update-status-plugin.containerSettings" $image | nindent 10 }}
          command:
            - sh
            - -c
            - |
              {{- .Files.Get "files/unpack-plugin.sh" | nindent 14 }}
            - unpack-plugin
            - /var/run/plugin-archive
            - /usr/share/nginx/html
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          volumeMounts:
            - name: plugin-archive
              mountPath: /var/run/plugin-archive
              readOnly: true
            - name: plugin-files
              mountPath: /usr/share/nginx/html
      containers:
        - name: nginx
          {{- include "update-status-plugin.containerSettings" $image | nindent 10 }}
          command: [nginx, -e, stderr, -c, /etc/plugin/nginx.conf]
          ports:
            - name: https
              containerPort: 9443
          readinessProbe:
            httpGet:
              scheme: HTTPS
              port: https
              path: /plugin-manifest.json
            timeoutSeconds: 5
          livenessProbe:
            tcpSocket:
              port: https
            periodSeconds: 30
            timeoutSeconds: 5
          lifecycle:
            # Keeps serving until the Service has stopped sending requests here.
            preStop:
              exec:
                command: [sleep, "5"]
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          volumeMounts:
            - name: nginx-conf
              mountPath: /etc/plugin
              readOnly: true
            - name: plugin-files
              mountPath: /usr/share/nginx/html
              readOnly: true
            - name: serving-cert
              mountPath: /var/run/serving-cert
              readOnly: true
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: nginx-conf
          configMap:
            name: {{ include "update-status-plugin.name" . }}
        - name: plugin-archive
          projected:
            sources:
              {{- range $name, $_ := include "update-status-plugin.archiveParts" . | fromJson }}
              - configMap:
                  name: {{ $name }}
              {{- end }}
        - name: plugin-files
          emptyDir: {}
        - name: serving-cert
          secret:
            secretName: {{ include "update-status-plugin.certificateSecret" . | quote }}
        - name: tmp
          emptyDir: {}
