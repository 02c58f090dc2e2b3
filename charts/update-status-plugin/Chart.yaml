apiVersion: v2
name: update-status-plugin
description: Adds an Update Status tab to Cluster Settings in the OpenShift console.
type: application
version: 0.1.0
appVersion: 0.1.0
keywords:
  - openshift
  - console-plugin
dependencies:
  - name: plugin-files
    version: 1.0.0
