# The build writes plugin.tar.gz beside this file. Helm's record of a release may hold 1 MiB, and has
# a copy of the chart's own files but none of a subchart's, so only here does the archive fit.
apiVersion: v2
name: plugin-files
description: The built files of update-status-plugin.
version: 1.0.0
