apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "plugin.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      {{- include "plugin.serverSelector" . | nindent 6 }}
  template:
    metadata:
      {{- $annotations := dict "checksum/nginx-conf" (include "plugin.nginxConf" . | sha256sum) }}
      {{- include "plugin.podMetadata" (dict "root" . "component" "server" "annotations" $annotations) | nindent 6 }}
    spec:
      serviceAccountName: {{ include "plugin.name" . }}
      automountServiceAccountToken: false
      {{- include "plugin.podSettings" . | nindent 6 }}
      affinity:
        {{- $affinity := include "plugin.defaultAffinity" . | fromYaml }}
        {{- include "plugin.override" (dict "defaults" $affinity "values" .Values.affinity) | nindent 8 }}
      containers:
        - name: nginx
          {{- include "plugin.image" (dict "image" .Values.image "defaultTag" .Chart.AppVersion) | nindent 10 }}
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
          {{- include "plugin.containerSettings" . | nindent 10 }}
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
            name: {{ include "plugin.name" . }}
        - name: serving-cert
          secret:
            secretName: {{ include "plugin.certificateSecret" . | quote }}
        - name: tmp
          emptyDir: {}
