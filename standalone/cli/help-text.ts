import { SNAPSHOT_COMMAND } from '../../src/advice/commands';

export const INPUT_HELP =
  'what oc get -o yaml or -o json wrote, a must-gather, oc adm inspect output, an Insights archive or a snapshot: a file, a folder, a .tar, .tar.gz, .tgz or .zip, or - for standard input';

export const EXAMPLES = `
Examples:
  ${SNAPSHOT_COMMAND.line}
  update-status report snapshot.json
  update-status report --cluster --baseline before.json --markdown
  update-status report must-gather.tar.gz --markdown
  update-status report --cluster --json
  update-status check --cluster --to 4.21.3
  update-status check --cluster --to 4.22 --window 8h
  update-status preview --cluster
  update-status wait --to 4.21.3 --until control-plane --timeout 2h
  update-status wait --to 4.21.3 --json --keep-going
  update-status chart ./update-status-plugin

COMMAND --help lists a command's options. Every command exits 2, with the cause
on standard error, when it cannot do its job.`;

export const CHECK_EXITS = `
Exits 0 when the cluster is ready, 1 when the update is blocked, may not fit the
--window or another has not finished, and 3 when a check could not be made.

--accept takes the ID printed with a finding or with a check that could not be
made, or a rule's ID for all of its findings. What cannot succeed is not waived.`;

export const WAIT_EXITS = `
Exits 0 when the goal is reached and the cluster is well, 1 when the update is
stuck, 3 when the time is up, 4 when all that is left is paused, 5 when the
update was withdrawn or replaced, and 6 when the goal is reached but a cluster
Operator or a node stays unwell.

With --baseline, what was unwell before does not give 6, and an add-on, a workload
or a critical alert that is newly down does. With --keep-going, 1, 4 and 6 are
given only when the time is up.`;
