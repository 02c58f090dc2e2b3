#!/usr/bin/env bash
# Adds a plugin to the console's list, or removes it, and leaves every other entry in place.
set -euo pipefail

readonly action=${1:?enable or disable} plugin=${2:?the name of the plugin}
readonly console=consoles.operator.openshift.io/cluster attempts=10

# Prints the JSON Patch operations that the given list needs, each after a comma.
operations() {
  local plugins=("$@") index
  if [[ $action == disable ]]; then
    # From the end, so that a removal does not move the next one.
    for ((index = $# - 1; index >= 0; index--)); do
      if [[ ${plugins[index]} == "$plugin" ]]; then
        printf ',{"op":"remove","path":"/spec/plugins/%d"}' "$index"
      fi
    done
  elif (($# == 0)); then
    printf ',{"op":"add","path":"/spec/plugins","value":["%s"]}' "$plugin"
  elif [[ " $* " != *" $plugin "* ]]; then
    printf ',{"op":"add","path":"/spec/plugins/-","value":"%s"}' "$plugin"
  fi
}

apply() {
  local state lines changes
  state=$(oc get "$console" --ignore-not-found \
    -o 'jsonpath={.metadata.resourceVersion}{range .spec.plugins[*]}{"\n"}{@}{end}') || return
  if [[ -z $state && $action == enable ]]; then
    echo "$console does not exist. Is the console installed?" >&2
    exit 1
  fi
  mapfile -t lines <<<"$state"
  changes=$(operations "${lines[@]:1}")
  [[ -n $changes ]] || return 0
  # The test fails the whole patch if anyone wrote since the read.
  oc patch "$console" --type json \
    -p "[{\"op\":\"test\",\"path\":\"/metadata/resourceVersion\",\"value\":\"${lines[0]}\"}$changes]"
}

for ((attempt = 1; attempt <= attempts; attempt++)); do
  if apply; then
    echo "$plugin is ${action}d."
    exit 0
  fi
  sleep 1
done
echo "Could not $action $plugin in $attempts attempts." >&2
exit 1
