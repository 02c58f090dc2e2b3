#!/usr/bin/env bash
# Usage: scripts/release/publish.sh TAG OWNER/REPOSITORY
# Publishes what package.sh made: the chart, then the GitHub release. helm and gh must be logged in.
set -euo pipefail
cd "$(dirname "$0")/../.."

readonly tag=${1:?the tag, such as v1.2.3} repository=${2:?the GitHub repository, as OWNER/REPOSITORY}
readonly version=${tag#v} owner=${repository%/*}
readonly chart=dist/release/update-status-plugin-$version.tgz

if [[ ! -f $chart ]]; then
  echo "There is no $chart. Run scripts/release/package.sh $tag first." >&2
  exit 1
fi

# A registry takes no capitals.
helm push "$chart" "oci://ghcr.io/${owner,,}/charts"

options=(--repo "$repository" --verify-tag --generate-notes)
[[ $version != *-* ]] || options+=(--prerelease)
gh release create "$tag" "${options[@]}" dist/release/*
