#!/bin/sh
# Joins the parts of the plugin's archive, and unpacks it where nginx serves it.
set -eu

readonly parts="${1:?the folder of the parts}" root="${2:?the folder to serve}"

# The server has this image too, and could not say why it fails to start.
for program in nginx tar gzip; do
  if ! command -v "$program" >/dev/null; then
    echo "This image has no $program. Run helm upgrade with image.repository set to one that has nginx, tar and gzip," \
      "such as registry.access.redhat.com/ubi9/nginx-124, and with its image.tag or image.digest." >&2
    exit 1
  fi
done

cat "$parts"/* | tar -xzmf - -C "$root"
