#!/usr/bin/env bash
# Runs the console's container on loopback, against the cluster that oc is logged in to, with the
# plugin that `npm run dev` serves. The console acts as you and asks for no login.
set -euo pipefail

fail() {
  echo "start-console: $1" >&2
  exit 2
}

readonly image=${CONSOLE_IMAGE:-quay.io/openshift/origin-console:${CONSOLE_VERSION:-4.19}}
readonly port=${CONSOLE_PORT:-9000} plugin_port=9001

command -v oc >/dev/null || fail 'oc is not on PATH.'
engine=$(command -v podman || command -v docker) || fail 'Neither podman nor docker is on PATH.'
plugin=$(cd "$(dirname "$0")/.." && node -p "require('./package.json').name")
token=$(oc whoami --show-token 2>/dev/null) || fail 'oc has no token. Run oc login.'
server=$(oc whoami --show-server)

monitoring_url() {
  oc get configmap monitoring-shared-config --namespace openshift-config-managed \
    -o "jsonpath={.data.$1}" 2>/dev/null || true
}

if [[ $(uname -s) == Linux ]]; then
  network=(--network host)
  listen=127.0.0.1 plugin_host=127.0.0.1
else
  # The engine runs in a virtual machine, and publishes the port on this machine's loopback.
  network=(--publish "127.0.0.1:$port:$port")
  listen=0.0.0.0 plugin_host=host.docker.internal
  [[ $engine != *podman ]] || plugin_host=host.containers.internal
fi

settings=(
  "BRIDGE_LISTEN=http://$listen:$port"
  "BRIDGE_USER_AUTH=disabled"
  "BRIDGE_USER_SETTINGS_LOCATION=localstorage"
  "BRIDGE_K8S_MODE=off-cluster"
  "BRIDGE_K8S_MODE_OFF_CLUSTER_ENDPOINT=$server"
  "BRIDGE_K8S_MODE_OFF_CLUSTER_SKIP_VERIFY_TLS=${CONSOLE_SKIP_VERIFY_TLS:-false}"
  "BRIDGE_K8S_MODE_OFF_CLUSTER_THANOS=$(monitoring_url thanosPublicURL)"
  "BRIDGE_K8S_MODE_OFF_CLUSTER_ALERTMANAGER=$(monitoring_url alertmanagerPublicURL)"
  "BRIDGE_PLUGINS=$plugin=http://$plugin_host:$plugin_port"
)
options=()
for setting in "${settings[@]}"; do options+=(--env "$setting"); done

echo "Console: http://127.0.0.1:$port/settings/cluster/update-status"
# Passed by name, the token stays out of the process list.
export BRIDGE_K8S_AUTH_BEARER_TOKEN=$token
exec "$engine" run --rm --platform linux/amd64 "${network[@]}" "${options[@]}" \
  --env BRIDGE_K8S_AUTH_BEARER_TOKEN "$image"
