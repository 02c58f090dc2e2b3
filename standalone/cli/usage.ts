export const USAGE = `How far an OpenShift update is, whether it is stuck, on what, and what to do.

Usage:
  update-status report PATH...      Print a report on a dump
  update-status report --cluster    Print a report on a live cluster
  update-status preview             Serve the tab with a simulated update
  update-status preview PATH...     Serve the tab on a dump
  update-status preview --cluster   Serve the tab on a live cluster

PATH is what oc get -o yaml or -o json wrote, a must-gather, oc adm inspect
output, an Insights archive or a snapshot from the tab: a file, a folder, a
.tar, .tar.gz, .tgz or .zip, or - for standard input.

Options of both commands:
  --cluster          Read the cluster of the current kubeconfig
  --kubeconfig FILE  Use this kubeconfig; implies --cluster
  --context NAME     Use this context; implies --cluster
  --now TIME         Judge as of this time, such as 2026-03-10T12:00:00Z
                     (default: the dump's capture time, or the cluster's clock)

Options of report:
  --json             Print JSON, for other programs
  --markdown         Print Markdown, for a ticket or a chat

Options of preview:
  --scenario ID      Start the simulator on this scenario
  --port N           Listen on this port (default: 9000; 0 takes a free one)
  --host ADDRESS     Listen on this address (default: 127.0.0.1)

  -h, --help         Print this text
  -v, --version      Print the version

Exits 0 when it printed a report, whatever the verdict, and 2 when it could not.
`;
