{{/*
Takes an image's values, the cluster's release's image if there is one, and a public repository and tag.
Prints JSON: the reference, its pullPolicy, and its source, which is "values", "release" or "public".
*/}}
{{- define "update-status-plugin.chooseImage" -}}
{{- $repository := .values.repository | default .repository }}
{{- $image := dict "source" "public" "reference" (printf "%s:%s" $repository (.values.tag | default .tag)) }}
{{- if .values.digest }}
  {{- $image = dict "source" "values" "reference" (printf "%s@%s" $repository .values.digest) }}
{{- else if or .values.repository .values.tag }}
  {{- $_ := set $image "source" "values" }}
{{- else if .ofRelease }}
  {{- $image = dict "source" "release" "reference" .ofRelease }}
{{- end }}
{{- set $image "pullPolicy" .values.pullPolicy | toJson }}
{{- end }}

{{/* Takes a namespace and the name of a Deployment, and prints the image of its first container. */}}
{{- define "update-status-plugin.deployedImage" -}}
{{- with lookup "apps/v1" "Deployment" .namespace .name }}
  {{- (first .spec.template.spec.containers).image }}
{{- end }}
{{- end }}

{{/* The network operator serves its own console plugin with nginx, on every cluster that has a console. */}}
{{- define "update-status-plugin.serverImage" -}}
{{- $ofRelease := include "update-status-plugin.deployedImage" (dict "namespace" "openshift-network-console" "name" "networking-console-plugin") }}
{{- /* An upgrade that names no tag keeps the running one, since the repository may have no other. */}}
{{- $running := include "update-status-plugin.deployedImage" (dict "namespace" .Release.Namespace "name" (include "update-status-plugin.name" .)) }}
{{- $prefix := printf "%s:" (.Values.image.repository | default "") }}
{{- $tag := hasPrefix $prefix $running | ternary (trimPrefix $prefix $running) "latest" }}
{{- include "update-status-plugin.chooseImage" (dict "values" .Values.image "ofRelease" $ofRelease "repository" "registry.access.redhat.com/ubi9/nginx-124" "tag" $tag) }}
{{- end }}

{{/* The stream's spec names the release's own image. Its status may name the internal registry, which an update drains. */}}
{{- define "update-status-plugin.hookImage" -}}
{{- $stream := include "update-status-plugin.lookup" (list "image.openshift.io/v1" "ImageStream" "openshift" "cli") | fromJson }}
{{- $ofRelease := "" }}
{{- range ($stream.spec).tags }}
  {{- if and (eq .name "latest") (eq (dig "from" "kind" "" .) "DockerImage") }}
    {{- $ofRelease = .from.name }}
  {{- end }}
{{- end }}
{{- include "update-status-plugin.chooseImage" (dict "values" .Values.hooks.image "ofRelease" $ofRelease "repository" "registry.redhat.io/openshift4/ose-cli-rhel9" "tag" "v4.19") }}
{{- end }}
