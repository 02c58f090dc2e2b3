#!/usr/bin/env bash
# Usage: scripts/release/package.sh TAG
# Puts the built command, the chart, the SBOM and their checksums in dist/release. It publishes nothing.
set -euo pipefail
cd "$(dirname "$0")/../.."

readonly tag=${1:?the tag, such as v1.2.3}
readonly out=dist/release chart=charts/update-status-plugin
version=$(node -p "require('./package.json').version")
command=$(node -p "require('./package.json').bin['update-status']")

if [[ $tag != "v$version" ]]; then
  echo "The tag is $tag, but the version is $version. Set both with \`npm version\`." >&2
  exit 1
fi

# Fails on a chart without the plugin's files, which `helm package` would take.
helm template "$chart" >/dev/null

rm -rf "$out"
mkdir -p "$out"
install -m 755 "$command" "$out/"
helm package "$chart" --destination "$out"
npm sbom --sbom-format cyclonedx --sbom-type application --package-lock-only >"$out/sbom.cdx.json"
cd "$out"
checksums=$(sha256sum -- *)
echo "$checksums" >SHA256SUMS
