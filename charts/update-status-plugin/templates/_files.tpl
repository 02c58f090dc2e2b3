{{/*
The plugin's archive in base64, as a JSON object of parts by the name of their ConfigMap.
A client-side apply copies each object into an annotation, which may hold 262,144 bytes.
*/}}
{{- define "update-status-plugin.archiveParts" -}}
{{- $partLength := 240000 }}
{{- $archive := (index .Subcharts "plugin-files").Files.Get "plugin.tar.gz" | b64enc }}
{{- $gzipHeader := "H4sI" }}
{{- if not (hasPrefix $gzipHeader $archive) }}
  {{- fail "This chart lacks the plugin's built files, charts/plugin-files/plugin.tar.gz. In a checkout, run `npm ci`. Elsewhere, use a release's chart, or the one that `update-status chart DIR` writes." }}
{{- end }}
{{- $prefix := printf "%s-files-%s" (include "update-status-plugin.name" .) (sha256sum $archive | trunc 10) }}
{{- $parts := dict }}
{{- range $index, $start := untilStep 0 (len $archive) $partLength }}
  {{- $_ := set $parts (printf "%s-%02d" $prefix $index) (substr $start (add $start $partLength | int) $archive) }}
{{- end }}
{{- toJson $parts }}
{{- end }}
