// npm run docs:rules [-- --check]: writes docs/rules.md from the code, or fails when that file is stale.
import { KNOWN_ERRORS } from '../src/advice/errors';
import { CHECKS } from '../src/advice/problems';
import { DETECTORS } from '../src/diagnosis/detect';
import { NEXT_NOTE_DETECTORS } from '../src/diagnosis/detect/target/target';
import { GRACE } from '../src/diagnosis/grace';
import { USUAL_MINUTES } from '../src/diagnosis/waits';
import { docComments } from './doc-comments';
import { code, generate, markdownTable as table } from './generated-files';

// The descriptions are doc comments, so that they stay beside the code and out of the bundle.
const described = new Map([
  ...docComments('src/diagnosis', /(DETECTORS|GRACE)$/),
  ...docComments('src/advice', /CHECKS$/),
]);

function about(id: string): string {
  const text = described.get(id);
  if (!text) throw new Error(`${id} needs a doc comment that says what it is.`);
  return text;
}

const SCOPES = { any: 'Any', minor: 'Minor', target: 'The target', note: 'None' };

const ruleRows = [
  ...Object.keys(DETECTORS).map((id) => [code(id), about(id)]),
  [
    code('drain-blocked-ahead'),
    'One of the blockers above will stop the drain of a node whose turn has not come. It leaves the verdict alone.',
  ],
  [code('precondition-blocks'), 'Beneath `release-refused`, a precondition that blocks the release.'],
  [code('precondition-warns'), 'Beneath `release-refused`, a precondition that only warns.'],
  [code('check-failed'), 'A rule failed on what the cluster sent. The others still ran.'],
];

const checkRows = [
  ...Object.entries(CHECKS).map(([id, { scope = 'any' }]) => [code(id), SCOPES[scope], about(id)]),
  ...Object.keys(NEXT_NOTE_DETECTORS).map((id) => [code(id), SCOPES.note, about(id)]),
];

const graceRows = Object.entries(GRACE).map(([name, { warn, stuck }]) => [
  code(name),
  String(warn),
  Number.isFinite(stuck) ? String(stuck) : 'never',
  about(name),
]);

const { drain, step, longestOperator, reboot } = USUAL_MINUTES;

const page = `<!-- Written by \`npm run docs:rules\` from src/diagnosis and src/advice. Edit scripts/rule-reference.ts, not this file. -->

# Rules

Each finding has the id of its rule in \`rule\`. Ids are part of the JSON report and are never renamed.

| Severity | Means | Verdict |
| --- | --- | --- |
| \`info\` | Normal, or still within its grace period | Unchanged |
| \`warning\` | Past its usual time | \`slow\` |
| \`danger\` | Needs an admin, or has outlasted its grace period | \`stuck\` |

A warning about what lies ahead leaves the verdict unchanged. For three days after an update, what keeps the cluster unwell is still shown, as a note while it [settles](guide.md#finished) and then as a warning.

## During an update

The deepest causes come first.

${table(['Rule', 'Finds'], ruleRows)}

## Before the next update

The [pre-flight check](preflight.md) shows the same problems with the same steps, each under the id of its check, and adds those that matter only before a start. They appear in \`readiness\`, and never change the verdict.

${table(['Rule', 'Updates that it blocks', 'Finds'], checkRows)}

## Causes and symptoms

A problem is a \`symptom\` when its object waits for an object that has a problem: a pool for a node, a drain for a PodDisruptionBudget, that for a pod, a pod for its node, an Operator for its pods or for another Operator. If several problems explain one, the gravest takes it, and then the deepest. A cause is as grave as its gravest symptom. There are four exceptions:

- A fault of its own, such as an impossible PodDisruptionBudget or a changed file, is never the symptom of a node that is down.
- A note about what is usual, or a warning about what lies ahead, does not explain what blocks the update now.
- The symptoms of \`node-not-back\` are expected, and never graver than it is.
- Only a fault that blocks the update explains \`evidence-missing\`.

Which node an Operator misses is a guess from its wording and timing, unless it names one. A firing alert adds its text and its runbook, and never severity. It counts if it names one of the finding's objects, or has a runbook and fires in their namespace.

## Known errors

One table recognises an error in any object that reports one: a node, a pod or its events, a workload, a cluster Operator, a MachineConfigPool, an OS build or ClusterVersion. The finding then says what it means and gives its remedy. Any other error is quoted, and [followed](#other-errors).

${KNOWN_ERRORS.map(({ id }) => code(id)).join(', ')}.

- When a pull has tried a mirror, the mirror's error is the one that counts. The mirror configuration is not read.
- An error in an application or an add-on goes to the workload's owner, and never leads to a change of the platform's SecurityContextConstraints or trusted CAs.
- Messages are not an API: a wording that changes upstream turns a known error into a quoted one.
- Events expire after about three hours, and a pull that hangs is known only from its last event.
- The Cluster Version Operator keeps the reason for a rejected manifest to its log, so that finding cannot name the webhook or policy.

## Other errors

An error that the table lacks is followed through the cluster's structure. The finding says what was seen, and ends with a support case only for the platform's own parts.

| What is seen | Leads to |
| --- | --- |
| An unwell Operator with no failing pod | The configuration that it rejects, a workload, claim or failed Job in its namespaces, or an object that its message names. For its other \`relatedObjects\`, the \`oc get\` that lists them |
| It waits for pods that have been ready for 20 minutes | A stale condition |
| Messages that differ only in names, numbers and roles, and began within 15 minutes | One finding |
| A request that gets no answer | The Operator behind that aggregated API or Service. If its pods are ready, their restart; if several Operators' are, the pod network |
| A direct dial to a host that \`noProxy\` does not cover | The program that bypasses the proxy |
| A node whose network is not ready | A failing pod on its host network |
| A platform pod that keeps failing | Its last output, and the [standard repair](actions.md) for its kind |

Output from over 30 minutes ago is shown, but not taken for a present error. Logs are never read to judge, so a cause that only a log or a journal holds is left to the step that reads it.

## Grace periods

${table(['Name', 'Minutes to a warning', 'To stuck', 'Why'], graceRows)}

A wait counts as progressing while it is within its usual time, or while its evidence has been read and shows no fault. Otherwise \`evidence-missing\` makes the verdict \`unknown\`. The usual time is ${drain} minutes for a drain, ${reboot} for a reboot, ${step} to ${longestOperator} for an Operator by its run level, and ${step} for any other step.
`;

generate('docs:rules', { 'docs/rules.md': page });
