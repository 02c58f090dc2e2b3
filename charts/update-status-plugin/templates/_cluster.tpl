{{/* What Helm can read of the cluster. Under `helm template` and Argo CD, every lookup is empty. */}}

{{/*
Takes the arguments of lookup, and prints the object as JSON. Unlike lookup, it does not fail where the API is
absent or down. .Capabilities cannot tell that: `helm template --dry-run=server` leaves it at its defaults.
*/}}
{{- define "update-status-plugin.lookup" -}}
{{- $object := dict }}
{{- $service := lookup "apiregistration.k8s.io/v1" "APIService" "" (first . | splitList "/" | reverse | join ".") }}
{{- range ($service.status).conditions }}
  {{- if and (eq .type "Available") (eq .status "True") }}
    {{- $object = lookup (index $ 0) (index $ 1) (index $ 2) (index $ 3) }}
  {{- end }}
{{- end }}
{{- toJson $object }}
{{- end }}

{{- define "update-status-plugin.clusterVersion" -}}
{{ include "update-status-plugin.lookup" (list "config.openshift.io/v1" "ClusterVersion" "" "version") }}
{{- end }}

{{/* Argo CD gives only the cluster's APIs and its version of Kubernetes, which is 1.32 in OpenShift 4.19. */}}
{{- define "update-status-plugin.requireOpenShiftVersion" -}}
{{- $wayOut := "The plugin needs OpenShift 4.19 or later. Until then, `update-status preview --cluster` shows the same page without the console." }}
{{- $version := include "update-status-plugin.clusterVersion" . | fromJson | dig "status" "desired" "version" "" }}
{{- $kubernetes := .Capabilities.KubeVersion.Version }}
{{- if $version }}
  {{- if semverCompare "<4.19.0-0" $version }}
    {{- fail (printf "This cluster runs OpenShift %s. %s" $version $wayOut) }}
  {{- end }}
{{- else if and (.Capabilities.APIVersions.Has "config.openshift.io/v1") (semverCompare "<1.32.0-0" $kubernetes) }}
  {{- fail (printf "This cluster runs Kubernetes %s, so its OpenShift is older than 4.19. %s" $kubernetes $wayOut) }}
{{- end }}
{{- end }}

{{/* The one architecture that the release's images are sure to run on, or nothing if they run on every one. */}}
{{- define "update-status-plugin.releaseArchitecture" -}}
{{- $status := (include "update-status-plugin.clusterVersion" . | fromJson).status | default dict }}
{{- $architecture := dig "desired" "architecture" "" $status }}
{{- /* Before 4.21, only this message has it. */}}
{{- range $status.conditions }}
  {{- if and (eq .type "ReleaseAccepted") (eq .status "True") }}
    {{- $architecture = $architecture | default (.message | default "" | regexFind `architecture="\w+` | trimPrefix `architecture="`) }}
  {{- end }}
{{- end }}
{{- $update := first ($status.history | default list) | default dict }}
{{- $isUpdating := eq ($update.state | default "") "Partial" }}
{{- if and $architecture (ne $architecture "Multi") }}
  {{- $architecture }}
{{- else if or (not $architecture) $isUpdating }}
  {{- /* In a migration the images may still be the old ones, so go by the nodes that were there before it. */}}
  {{- $ofNodes := list }}
  {{- range (lookup "v1" "Node" "" "").items }}
    {{- if or (not $isUpdating) (le .metadata.creationTimestamp $update.startedTime) }}
      {{- $ofNodes = dig "metadata" "labels" "kubernetes.io/arch" "" . | append $ofNodes | compact | uniq }}
    {{- end }}
  {{- end }}
  {{- if eq (len $ofNodes) 1 }}
    {{- first $ofNodes }}
  {{- end }}
{{- end }}
{{- end }}
