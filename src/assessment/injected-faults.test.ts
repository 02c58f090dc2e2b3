import { describe, expect, it } from 'vitest';
import { FAULTS } from '../../standalone/simulator/faults';
import { simulate } from '../../standalone/simulator/simulate';
import { blocksUpdate } from '../diagnosis/grade/severity';
import type { Diagnosis } from './diagnose';
import { diagnoseAt } from './testing/simulated';
import { sweptSeeds } from './testing/sweep';

/** For the faults that have no bound of their own. */
const ANY_FAULT_BY = 20;
const LASTS_LONGER = 25;
const TIME_TO_CLEAR = 3;
const MOMENT = 0.05;
const MOST_STEPS = 6;

// The update can end without these, so they are checked as soon as the pools roll.
const BESIDE_THE_UPDATE = ['two-custom-pools', 'retarget-refused'];

/** What the finding or its steps must say, beyond naming the culprits. */
const SAYS: Record<string, RegExp> = {
  'admission-policy': /require-team-label/,
  'etcd-slow-disk': /master-1/,
  'forced-rollback': /older/,
  'host-name-lost': /localhost/,
  'hosted-no-nodes': /NodePool/,
  'node-maintenance': /replace-memory/,
  'older-release': /older/,
  'operator-budget': /QueueCluster/,
  'policy-engine': /kyverno/i,
  'release-pod-refused': /require-team-label/,
  'rhel-node-not-back': /RHEL/,
  'sriov-pause': /SR-IOV/,
  'wrong-scc': /log-collector/,
};

/** What the steps must be about, for the faults that differ in their error. */
const ADVISES: Record<string, RegExp> = {
  'crash-on-certificate': /certificate/i,
  'etcd-slow-disk': /disk/,
  'host-file-unreadable': /currentconfig/,
  'image-policy': /ImagePolicy|signature/i,
  'kernel-argument-missing': /kernel arg/,
  'new-os-breaks-nodes': /previous/,
  'node-not-back': /journal/,
  'os-image-unauthorized': /pull secret|credentials/,
  'os-image-unsigned': /signature/,
  'os-package-conflict': /package/,
  'pull-certificate': /certificate|\bCA\b/,
  'pull-dns': /DNS|resolve/,
  'pull-hangs': /CRI-O|crio/,
  'pull-no-mirror': /mirror/i,
  'pull-unauthorized': /pull secret|credentials/,
  'root-disk-full': /space|\bdf\b/,
  'wrong-os-image': /\/boot/,
};

/** For the faults that stand for a mechanism: the rule that must come first, and the repair that it must offer. */
const LEADS_TO: Record<string, [rule: string, action?: string]> = {
  'host-name-lost': ['node-name-changed'],
  'job-failed': ['operator-job-failed', 'rerun-job'],
  'leftover-condition': ['operator-unavailable', 'remove-condition'],
  'only-node-cordoned': ['pod-waits-for-cordoned-node', 'uncordon'],
  'overlay-drops-traffic': ['pod-network-broken'],
  'static-pod-crash-loop': ['operator-pod-crash-loop', 'redeploy-static-pods'],
};

const LIFTS_A_SAFEGUARD =
  /(patch|edit|delete) (pdb|poddisruptionbudget)|--disable-eviction|uncordon|"paused": ?false/;
const NEVER_RUNS: Record<string, RegExp> = {
  'ceph-osd-down': LIFTS_A_SAFEGUARD,
  'host-name-lost': /certificate approve/,
  'hosted-no-nodes': /oc adm upgrade --|machineconfigpool|machine-config-/,
  'node-maintenance': LIFTS_A_SAFEGUARD,
  'operator-budget': LIFTS_A_SAFEGUARD,
  'rhel-node-not-back': /rpm-ostree/,
  'sriov-pause': LIFTS_A_SAFEGUARD,
  'static-pod-crash-loop': /delete pod/,
};

const problems = ({ findings }: Diagnosis) => findings.filter(({ severity }) => severity !== 'info');
/** Leaves out what lies ahead, which a fault that was there before the update may be. */
const holdUps = (diagnosis: Diagnosis) => diagnosis.findings.filter(blocksUpdate);
const named = ({ findings: [first] }: Diagnosis) =>
  first?.resources.map(({ kind, name }) => `${kind}/${name}`);

function expectFittingAdvice(name: string, { findings: [first] }: Diagnosis) {
  const { rule, title, detail, steps, parts = [] } = first!;
  const advice = steps.map(({ text, command = '' }) => `${text} ${command}`).join('\n');
  const numbered = steps.filter(({ alternative }) => !alternative);
  expect(numbered).not.toEqual([]);
  expect(numbered.length).toBeLessThanOrEqual(MOST_STEPS);
  if (SAYS[name])
    expect([title, detail, advice, ...parts.map((part) => part.detail)].join('\n')).toMatch(SAYS[name]);
  if (ADVISES[name]) expect(advice).toMatch(ADVISES[name]);
  const [expectedRule = rule, repair] = LEADS_TO[name] ?? [];
  expect(rule).toBe(expectedRule);
  if (repair) expect(steps.flatMap(({ action, withheld }) => (withheld ? [] : action))).toContain(repair);
  expect(steps.map(({ command }) => command).join('\n')).not.toMatch(NEVER_RUNS[name] ?? /--force\b/);
}

it('has no expectation for a fault that does not exist', () => {
  const expected = [
    ...BESIDE_THE_UPDATE,
    ...Object.keys({ ...SAYS, ...ADVISES, ...LEADS_TO, ...NEVER_RUNS }),
  ];
  expect(FAULTS.map(({ name }) => name)).toEqual(expect.arrayContaining(expected));
});

describe.each(FAULTS.filter(({ clearsAfter }) => !clearsAfter))('$name, at a random moment,', (fault) => {
  const isBeside = BESIDE_THE_UPDATE.includes(fault.name);
  const by = fault.grace?.by ?? (isBeside ? 1 : ANY_FAULT_BY);
  // The offset lets even a small sample meet many clusters.
  const seeds = sweptSeeds(1, 8).map((seed) => seed + fault.name.length);

  it.each(seeds)(
    'is named first and alone within its bounds, and goes when it clears (seed %i)',
    async (seed) => {
      const simulation = simulate(fault.spec(seed, by + (isBeside ? 2 : LASTS_LONGER)));
      const start = simulation.faultStart!;
      for (let minute = 0; minute < (fault.grace?.noWarningBefore ?? 0); minute++) {
        const early = await diagnoseAt(simulation, start + minute);
        const at = `${minute} minutes in`;
        if (fault.preexisting) expect(early.verdict, at).not.toBe('stuck');
        else
          expect(
            problems(early).map(({ title }) => title),
            at,
          ).toEqual([]);
      }

      const due = await diagnoseAt(simulation, start + by + MOMENT);
      expect(due.verdict).toBe(fault.grace?.verdict ?? (isBeside ? 'progressing' : 'stuck'));
      expect(named(due)).toEqual(expect.arrayContaining(simulation.culprits));
      expect(problems(due).map(({ title }) => title)).toHaveLength(1);
      expectFittingAdvice(fault.name, due);

      const rule = due.findings[0]!.rule;
      const later = await diagnoseAt(simulation, simulation.faultEnd! - 1);
      expect(problems(later).map((finding) => finding.rule)).toEqual([rule]);

      const cleared = await diagnoseAt(simulation, simulation.recovered! + TIME_TO_CLEAR);
      expect(holdUps(cleared).map((finding) => finding.rule)).not.toContain(rule);
      expect(cleared.verdict).not.toBe('stuck');
    },
  );
});

it.each(FAULTS.filter(({ clearsAfter }) => clearsAfter))(
  '$name clears by itself and is only a note',
  async (fault) => {
    const simulation = simulate(fault.spec(1));
    const diagnosis = await diagnoseAt(simulation, simulation.faultEnd! - 2);
    expect([diagnosis.verdict, problems(diagnosis)]).toEqual(['progressing', []]);
    expect(named(diagnosis)).toEqual(expect.arrayContaining(simulation.culprits));
    expect(diagnosis.findings[0]!.title + diagnosis.findings[0]!.detail).toMatch(/backup|Ceph/);
  },
);
