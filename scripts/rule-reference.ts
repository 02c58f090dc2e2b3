// npm run docs:rules [-- --check]: writes docs/rules.md from the code, or fails when that file is stale.
import { GRACE, USUAL_MINUTES } from '../src/findings/grace';
import { CHECKS, NOTES } from '../src/findings/readiness/checks';
import { RULES } from '../src/findings/rules';
import { PRECONDITION_PARTS } from '../src/findings/rules/release/preconditions';
import { CHECK_FAILED } from '../src/findings/run-rule';
import { code, generate, markdownTable as table } from './generated-files';

const ruleRows = (rules: readonly { id: string; about: string }[]): string[][] =>
  rules.map(({ id, about }) => [code(id), about]);

const SCOPES = {
  any: 'Any update',
  minor: 'A minor update',
  target: 'The chosen target',
  note: 'None; a note',
};

const checkRows = [
  ...CHECKS.map(({ id, scope, about }) => [code(id), SCOPES[scope], about]),
  ...NOTES.map(({ id, about }) => [code(id), SCOPES.note, about]),
];

const graceRows = Object.entries(GRACE).map(([name, { warn, stuck, why }]) => [
  code(name),
  String(warn),
  Number.isFinite(stuck) ? String(stuck) : 'never',
  why,
]);

const { drain, step, longestOperator, reboot } = USUAL_MINUTES;
const waitRows = [
  [
    'A drain',
    String(drain),
    "The node's pods, their PodDisruptionBudgets and virtual machines, and the drain's errors",
  ],
  ['A release that is not yet accepted', String(step), 'The pod that downloads it'],
  ['An operator', `${step} to ${longestOperator}, by its run level`, 'Its pods and those of its operands'],
  ['A MachineConfigPool that starts no node', String(step), 'The pod of the machine config controller'],
  ['A reboot', String(reboot), 'Pending certificate requests'],
  ['Any other step of a node', String(step), 'The pod of its machine config daemon'],
];

const page = `<!-- Written by \`npm run docs:rules\` from src/findings. Edit scripts/rule-reference.ts, not this file. -->

# Rules

Each finding has the id of its rule in \`rule\`. Ids are part of the JSON report and are never renamed.

| Severity | Means | Verdict |
| --- | --- | --- |
| \`info\` | Normal, or still within its grace period | Unchanged |
| \`warning\` | Past its usual time | \`slow\` |
| \`danger\` | Needs an admin, or has outlasted its grace period | \`stuck\` |

A warning about what lies ahead, such as a paused control plane pool that the update has not reached, leaves the verdict unchanged.

## During an update

Rules run in this order, deepest cause first. For three days after an update, those about health go on, as notes while the cluster [settles](guide.md#finished) and then as warnings.

${table(['Rule', 'Finds'], ruleRows([...RULES, CHECK_FAILED]))}

Each precondition of a refused release appears among the \`symptoms\` of \`release-refused\`.

${table(['Rule', 'Finds'], ruleRows(Object.values(PRECONDITION_PARTS)))}

## Folding

- The table in \`src/findings/causes.ts\` says which rule can explain which later one, and through which shared object. What is explained becomes a \`symptom\`. If several findings explain one, the gravest takes it.
- A cause is as grave as its gravest symptom. The exception is \`node-not-back\`, whose symptoms are expected and never graver than it is.
- What nothing explains stays at the top level: the gravest first, then in the order of the rules.
- Firing alerts about a finding's own objects add evidence and a runbook link. No rule about a running update depends on them.

## Grace periods

Minutes that a fault must last, from \`src/findings/grace.ts\`.

${table(['Name', 'Warning after', 'Stuck after', 'Why'], graceRows)}

## Waits with no evidence

A wait counts as progressing while it is within its usual time, or while its evidence has been read and shows no fault. Otherwise \`evidence-missing\` makes the verdict \`unknown\`, and gives the role or the command that supplies what is missing.

${table(['Wait', 'Usual minutes', 'Evidence'], waitRows)}

## Before the next update

These appear in \`readiness\` while no update is moving, and never change the verdict. See the [pre-flight check](preflight.md).

${table(['Rule', 'Stands in the way of', 'Finds'], checkRows)}

## Adding a rule

1. Write \`src/findings/rules/TOPIC/ID.ts\`, which calls \`defineRule\` with an \`id\`, one sentence in \`about\`, and \`find\`.
2. Write \`ID.test.ts\` beside it. \`src/findings/testing\` builds small clusters:

   \`\`\`ts
   const cluster = atWorkers(60).cordoned('worker-1');
   expect(await judge(cluster)).toMatchObject({ verdict: 'stuck', problems: ['pool-halted'] });
   \`\`\`

3. Add it to \`RULES\` in \`src/findings/rules.ts\`, above the rules that it explains. If it explains others or is explained by them, list it in \`src/findings/causes.ts\`. Run \`npm run docs:rules\` and \`npm run i18n\`.

A rule sees only the update and the evidence. Objects that are not yet read come from a subject in \`src/evidence\`, which asks for them by reading them. A readiness check goes in \`src/findings/readiness\`, and in \`CHECKS\` in \`checks.ts\` there.
`;

generate('docs:rules', { 'docs/rules.md': page });
