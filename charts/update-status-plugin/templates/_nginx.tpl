{{/* Only with Preload can the console translate the names in the manifest, so only then does it get their keys. */}}
{{- define "update-status-plugin.nginxConf" -}}
{{- $first := ternary "/preload$uri " "" (eq .Values.i18n.loadType "Preload") }}
{{- .Files.Get "files/nginx.conf" | replace "try_files " (print "try_files " $first) }}
{{- end }}
