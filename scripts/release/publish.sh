#!/usr/bin/env bash
# Usage: scripts/release/publish.sh TAG OWNER/REPOSITORY
# Publishes the image, the chart and the GitHub release. docker, helm and gh must be logged in.
set -euo pipefail
cd "$(dirname "$0")/../.."

readonly tag=${1:?the tag, such as v1.2.3} repository=${2:?the GitHub repository, as OWNER/REPOSITORY}
readonly version=${tag#v}
# A registry takes no capitals.
readonly image=ghcr.io/${repository,,}

scripts/release/package.sh "$tag" "$image"

# In this order, nothing that is published names something that is not.
docker buildx build --file Containerfile --platform linux/amd64,linux/arm64 \
  --label "org.opencontainers.image.source=https://github.com/$repository" \
  --label "org.opencontainers.image.version=$version" \
  --tag "$image:$version" --push .
helm push "dist/release/update-status-plugin-$version.tgz" "oci://${image%/*}/charts"

options=(--repo "$repository" --verify-tag --generate-notes)
[[ $version != *-* ]] || options+=(--prerelease)
gh release create "$tag" "${options[@]}" dist/release/*
