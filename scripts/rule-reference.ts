// npm run docs:rules [-- --check]: writes docs/rules.md from the code, or fails when that file is stale.
import { GRACE } from '../src/findings/grace';
import { CHECKS, REMINDERS } from '../src/findings/readiness/readiness';
import { RULES } from '../src/findings/rules';
import { PRECONDITION_PARTS } from '../src/findings/rules/release/preconditions';
import { code, generate, markdownTable as table } from './generated-files';

const ruleRows = (rules: readonly { id: string; about: string }[]): string[][] =>
  rules.map(({ id, about }) => [code(id), about]);

const SCOPES = { any: 'Any update', minor: 'A minor update', note: 'None; a note' };

const checkRows = [
  ...CHECKS.map(({ id, scope, about }) => [code(id), SCOPES[scope], about]),
  ...Object.values(REMINDERS).map(({ id, about }) => [code(id), SCOPES.note, about]),
];

const graceRows = Object.entries(GRACE).map(([name, { warn, stuck, why }]) => [
  code(name),
  String(warn),
  Number.isFinite(stuck) ? String(stuck) : 'never',
  why,
]);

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

Rules run in this order, deepest cause first.

${table(['Rule', 'Finds'], ruleRows(RULES))}

Each precondition of a refused release appears among the \`symptoms\` of \`release-refused\`.

${table(['Rule', 'Finds'], ruleRows(Object.values(PRECONDITION_PARTS)))}

## Folding

- A finding names the later findings that it explains, and those become its \`symptoms\`. If several explain one, the gravest takes it.
- A cause is as grave as its gravest symptom. The exception is \`node-not-back\`, whose symptoms are expected and never graver than it is.
- What nothing explains stays at the top level: the gravest first, then in the order of the rules.
- Firing alerts about a finding's own objects add evidence and a runbook link. No rule depends on them.

## Grace periods

Minutes that a fault must last, from \`src/findings/grace.ts\`.

${table(['Name', 'Warning after', 'Stuck after', 'Why'], graceRows)}

## Before the next update

These appear in \`readiness\` while the cluster is idle, and never change the verdict.

${table(['Rule', 'Stands in the way of', 'Finds'], checkRows)}

## Adding a rule

1. Write \`src/findings/rules/TOPIC/ID.ts\`, which exports a \`Rule\`: an \`id\`, one sentence in \`about\`, and \`find\`.
2. Write \`ID.test.ts\` beside it. \`src/findings/testing\` builds small clusters:

   \`\`\`ts
   const cluster = atWorkers(60).cordoned('worker-1');
   expect(await judge(cluster)).toMatchObject({ verdict: 'stuck', problems: ['pool-halted'] });
   \`\`\`

3. Add it to \`RULES\` in \`src/findings/rules.ts\`, above the rules that it explains, and run \`npm run docs:rules\` and \`npm run i18n\`.

A rule that needs objects which are not yet read asks for them in \`src/findings/evidence-queries.ts\`. A readiness check goes in \`src/findings/readiness\`, and in its list \`CHECKS\`.
`;

generate('docs:rules', { 'docs/rules.md': page });
