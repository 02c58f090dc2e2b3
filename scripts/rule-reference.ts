// npm run docs:rules [-- --check]: writes docs/rules.md from the code, or fails when that file is stale.
import { KNOWN_ERRORS } from '../src/advice/errors';
import { CHECKS } from '../src/advice/problems';
import { DETECTORS } from '../src/diagnosis/detect';
import { NEXT_NOTE_DETECTORS } from '../src/diagnosis/detect/target/target';
import { GRACE } from '../src/diagnosis/grace';
import { USUAL_MINUTES } from '../src/diagnosis/waits';
import { groupBy } from '../src/shared/ordering';
import { docComments } from './doc-comments';
import { code, generate, markdownTable as table } from './generated-files';

// The descriptions are doc comments, so that they stay beside the code and out of the bundle.
const described = new Map([
  ...docComments('src/diagnosis', /DETECTORS$/),
  ...docComments('src/advice', /CHECKS$/),
]);

function about(id: string): string {
  const text = described.get(id);
  if (!text) throw new Error(`${id} needs a doc comment that says what it is.`);
  return text;
}

const ruleRows = [
  ...Object.keys(DETECTORS).map((id) => [code(id), about(id)]),
  [
    code('drain-blocked-ahead'),
    'One of the blockers above will stop the drain of a node whose turn has not come.',
  ],
  [code('precondition-blocks'), 'Beneath `release-refused`, a precondition that blocks the release.'],
  [code('precondition-warns'), 'Beneath `release-refused`, a precondition that only warns.'],
  [code('check-failed'), 'A rule failed on what the cluster sent. The others still ran.'],
];

const checks = [
  ...Object.entries(CHECKS).map(([id, { scope = 'any' }]) => ({ id, scope })),
  ...Object.keys(NEXT_NOTE_DETECTORS).map((id) => ({ id, scope: 'note' })),
];

const SCOPES = {
  target: 'What can block one target',
  any: 'What can block any update',
  minor: 'What can block a minor update',
  note: 'Notes',
};

const checkSections = Object.entries(SCOPES).map(([scope, heading]) => {
  const rows = checks.filter((check) => check.scope === scope).map(({ id }) => [code(id), about(id)]);
  return `### ${heading}\n\n${table(['Rule', 'Finds'], rows)}`;
});

const FAULTS: Record<keyof typeof GRACE, string> = {
  rejectedManifest: 'a rejected manifest',
  failedNode: 'a failed node',
  brokenPod: 'a pod that crashes or cannot pull',
  pool: "a pool's fault",
  certificateRequest: 'a pending certificate request',
  waitingPod: 'a waiting pod',
  drain: 'a drain that waits for a pod',
  managedBudget: "a drain that an Operator's budget holds",
  storageRecovery: "Ceph's recovery",
  managedCordon: "another controller's cordon",
  unavailableOperator: 'an unavailable Operator',
  failing: 'most other faults',
  selfClearing: 'a release that is pending, or waits for a backup or a deletion',
  degradedOperator: 'a degraded Operator',
  nodeDown: 'a node that is down',
  slowDrain: 'a slow drain',
  operatorNoProgress: 'an Operator without progress',
  poolNoProgress: 'a pool without progress',
  osBuild: 'an OS build',
  install: 'an installation',
  machineConfigNoProgress: '`machine-config` without progress',
};

const periods = (Object.keys(GRACE) as (keyof typeof GRACE)[])
  .map((name) => ({ fault: FAULTS[name], ...GRACE[name] }))
  .sort((a, b) => a.warn - b.warn || a.stuck - b.stuck);

const graceRows = [...groupBy(periods, ({ warn, stuck }) => `${warn},${stuck}`).values()].map((same) => {
  const [{ warn, stuck }] = same;
  const faults = same.map(({ fault }) => fault).join('; ');
  return [
    faults.replace(/^\w/, (first) => first.toUpperCase()),
    String(warn),
    Number.isFinite(stuck) ? String(stuck) : 'never',
  ];
});

const { drain, step, longestOperator, reboot } = USUAL_MINUTES;

const page = `<!-- Written by \`npm run docs:rules\` from src/diagnosis and src/advice. Edit scripts/rule-reference.ts, not this file. -->

# Rules

Each finding has the id of its rule, which is never renamed, and a severity:

- \`info\` is a note about what is normal, or still within its [grace period](#grace-periods).
- \`warning\` is past its usual time, and makes the [verdict](page.md#verdicts) \`slow\` if it holds the update up now.
- \`danger\` needs an admin or has outlasted its grace period, and makes the verdict \`stuck\`.

## During an update

The deepest causes come first.

${table(['Rule', 'Finds'], ruleRows)}

## Before the next update

These are the rules of the [pre-flight check](preflight.md). They never change the verdict, and [\`--accept\`](command-line.md#check) takes their ids.

${checkSections.join('\n\n')}

## Causes and symptoms

A problem is a symptom when its object waits for an object that has a problem, as a pool waits for a node, and its drain for a PodDisruptionBudget. A cause is as grave as its gravest symptom, except that a late reboot's symptoms are expected. A fault of its own, such as an impossible budget, is never the symptom of a node that is down.

Which node an Operator misses is a guess from its wording and timing, unless it names one. An alert about a finding's objects adds its text and its runbook, and never severity.

## Known errors

These errors get their meaning and remedy, whichever object reports them: ${KNOWN_ERRORS.map(({ id }) => code(id)).join(', ')}.

Any other error is quoted, with what the cluster's objects show about it. So is a known one whose wording changes upstream.

- Logs are never read to judge, so a cause that only a log holds, such as the reason for a rejected manifest, is left to the step that reads it.
- A pod's output from over 30 minutes ago is shown, but not taken for a present error.
- Events expire after about three hours, and a pull that hangs is known only from its last event.
- When a pull has tried a mirror, the mirror's error counts, and the mirror configuration is not read.

## Grace periods

A fault must last this long before it counts, unless it cannot pass by itself, as with an impossible budget.

${table(['Fault', 'Minutes to a warning', 'To stuck'], graceRows)}

A wait counts as progressing while it is within its usual time, or while its evidence has been read and shows no fault. Otherwise the verdict is \`unknown\`. The usual time is ${drain} minutes for a drain, ${reboot} for a reboot, ${step} to ${longestOperator} for an Operator, and ${step} for any other step.
`;

generate('docs:rules', { 'docs/rules.md': page });
