#!/usr/bin/env bash
# Usage: scripts/release/package.sh TAG IMAGE_REPOSITORY
# Puts the built command, the chart and their checksums in dist/release. It publishes nothing.
set -euo pipefail
cd "$(dirname "$0")/../.."

readonly tag=${1:?the tag, such as v1.2.3} image=${2:?the repository of the image}
readonly out=dist/release
version=$(node -p "require('./package.json').version")
command=$(node -p "require('./package.json').bin['update-status']")

if [[ $tag != "v$version" ]]; then
  echo "The tag is $tag, but the version is $version. Set both with \`npm version\`." >&2
  exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R charts/update-status-plugin "$work/chart"
# The released chart installs without any value.
sed "s|^  repository: ''|  repository: $image|" charts/update-status-plugin/values.yaml >"$work/chart/values.yaml"
helm template "$work/chart" >/dev/null

rm -rf "$out"
mkdir -p "$out"
install -m 755 "$command" "$out/"
helm package "$work/chart" --destination "$out"
cd "$out"
sha256sum -- * >"$work/SHA256SUMS"
mv "$work/SHA256SUMS" .
