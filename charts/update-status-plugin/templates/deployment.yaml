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
      {{- include "update-status-plugin.podSettings" . | nindent 6 }}
      affinity:
        {{- $affinity := include "update-status-plugin.defaultAffinity" . | fromYaml }}
        {{- include "update-status-plugin.override" (dict "defaults" $affinity "values" .Values.affinity) | nindent 8 }}
      containers:
        - name: nginx
          {{- include "update-status-plugin.image" (dict "image" .Values.image "defaultTag" .Chart.AppVersion) | nindent 10 }}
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
          {{- include "update-status-plugin.containerSettings" . | nindent 10 }}
          volumeMounts:
            - name: nginx-conf
              mountPath: /etc/plugin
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
        - name: serving-cert
          secret:
            secretName: {{ include "update-status-plugin.certificateSecret" . | quote }}
        - name: tmp
          emptyDir: {}
