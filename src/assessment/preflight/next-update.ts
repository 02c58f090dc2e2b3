import { missingDataSteps } from '../../advice/missing-data';
import type { Scope } from '../../advice/problems/advice';
import { type ShownStep, shownSteps } from '../../advice/steps';
import { resourceKey } from '../../cluster/resource';
import { withSymptoms } from '../../diagnosis/link';
import { durationText, type Translate } from '../../shared/text';
import type { MinuteRange } from '../../update/estimate';
import { offeredUpdates } from '../../update/offers';
import type { Diagnosis } from '../diagnose';
import { shownFinding } from '../shown-finding';
import { rangeText, releaseName, roughDuration } from '../wording';
import { blocksTarget } from './checks';
import {
  blockerSummary,
  type Group,
  type GroupId,
  groupsOf,
  type NextUpdateFinding,
  type ShownHop,
  shownHops,
} from './groups';
import type { CheckResult, Preflight, PreflightFinding } from './preflight';

export type { Scope };
export type CheckState = CheckResult['state'];

export interface CheckRow extends CheckResult {
  /** Its state in words. */
  result: string;
}

export interface NextUpdate extends Pick<
  Preflight,
  'state' | 'target' | 'targetImage' | 'estimate' | 'unusedAcceptances'
> {
  /** Some answers have yet to arrive, so `incomplete` may still change. */
  isReading: boolean;
  headline: string;
  /** The count of the blockers. Empty when there is none. */
  summary: string;
  /** The newest first. */
  offers: { version: string; isRecommended: boolean }[];
  durations: [label: string, value: string][];
  /** The gravest first. */
  findings: NextUpdateFinding[];
  groups: Group[];
  /** `fits` is undefined where the duration cannot be estimated. */
  window: { minutes: number; fits: boolean | undefined } | undefined;
  plan: { hops: ShownHop[]; estimate: MinuteRange | undefined } | undefined;
  checks: CheckRow[];
  /** How to supply what could not be read. */
  completionSteps: ShownStep[];
}

function headlineOf(preflight: Preflight, isReading: boolean, t: Translate): string {
  const { state, findings } = preflight;
  const target = releaseName(preflight.target);
  if (state === 'blocked')
    return target ? t('The update to {{target}} is blocked', { target }) : t('The next update is blocked');
  if (isReading) return t('Checking the next update');
  if (state === 'incomplete')
    return target
      ? t(
          'The check for {{target}} is incomplete: nothing found blocks it, but some checks could not be made',
          { target },
        )
      : t('The check is incomplete: nothing found blocks a patch update, but some checks could not be made');
  if (target) return t('The cluster is ready to update to {{target}}', { target });
  return findings.some(({ severity }) => severity !== 'info')
    ? t('The cluster is ready for a patch update, but not for a minor one')
    : t('The cluster is ready for a patch update');
}

function resultOf({ state, accepted }: CheckResult, t: Translate): string {
  if (state === 'passed') return t('Passed');
  if (state === 'failed') return accepted ? t('Failed, and accepted') : t('Failed');
  if (state === 'unknown') return accepted ? t('Not checked, and accepted') : t('Not checked');
  return t('Not applicable');
}

function durationsOf({ preflight, update, t }: Diagnosis): NextUpdate['durations'] {
  const estimate = preflight?.estimate;
  if (!estimate) return [];
  const { plan } = preflight;
  if (plan)
    return [
      [t('Path'), [update.release.version, ...plan.hops.map(({ to }) => to)].join(' → ')],
      [t('Expected duration of all updates'), rangeText(plan.estimate, t)],
    ];
  const about = (minutes: number): string => t('about {{likely}}', { likely: roughDuration(minutes, t) });
  const workers = estimate.pools.filter(({ name }) =>
    update.pools.some((pool) => pool.name === name && !pool.controlPlane),
  );
  return [
    [t('Expected duration'), rangeText(estimate, t)],
    [t('Control plane'), about(estimate.controlPlaneMinutes)],
    ...workers.map(({ name, minutes, paused }): [string, string] => [
      t('MachineConfigPool {{name}}', { name }),
      paused ? t('about {{likely}}, once resumed', { likely: roughDuration(minutes, t) }) : about(minutes),
    ]),
  ];
}

function windowOf({ windowMinutes: minutes, checks }: Preflight): NextUpdate['window'] {
  const state = checks.find(({ id }) => id === 'next-window-too-short')?.state;
  return minutes === undefined
    ? undefined
    : { minutes, fits: state === 'unknown' ? undefined : state === 'passed' };
}

/** What the duration leaves out, and that it fits. A finding tells when it does not. */
function durationNotes(window: NextUpdate['window'], { update, t }: Diagnosis): NextUpdate['durations'] {
  const notes: NextUpdate['durations'] = [];
  if (update.topology === 'hosted') notes.push([t('NodePools'), t('Not included')]);
  if (window?.fits) {
    const length = durationText(window.minutes, t);
    const text =
      update.topology === 'hosted'
        ? t("The control plane's update fits in {{length}}", { length })
        : t('The update fits in {{length}}', { length });
    notes.push([t('Maintenance window'), text]);
  }
  return notes;
}

const STATE_ORDER: CheckState[] = ['failed', 'unknown', 'passed', 'not-applicable'];

export function nextUpdateOf(diagnosis: Diagnosis): NextUpdate | undefined {
  const { preflight, update, t } = diagnosis;
  if (!preflight) return undefined;
  const { target, checks, plan, estimate } = preflight;
  const groupOf = (finding: PreflightFinding): GroupId => {
    if (finding.accepted) return 'accepted';
    if (finding.severity === 'info') return 'note';
    return blocksTarget(finding.severity, finding.scope, target) ? 'blocking' : 'minor';
  };
  const told = new Set(
    diagnosis.findings
      .flatMap((finding) => (finding.severity === 'info' ? [] : withSymptoms(finding)))
      .flatMap(({ resources }) => resources.map(resourceKey)),
  );
  const isTold = ({ scope, resources }: PreflightFinding): boolean =>
    scope === 'any' && resources.length > 0 && resources.every((one) => told.has(resourceKey(one)));
  const findings = preflight.findings.map((finding) => ({
    ...shownFinding(finding, update),
    isAhead: false,
    scope: finding.scope,
    id: finding.id,
    namespace: finding.namespace,
    hop: finding.hop,
    cannotBeAccepted: finding.cannotBeAccepted === true,
    isToldAbove: update.stage === 'none' && isTold(finding),
    group: groupOf(finding),
  }));
  const hops = shownHops(findings, diagnosis);
  const window = windowOf(preflight);
  const missing = checks.flatMap((check) => check.missing);
  const rows = checks.map((check) => ({ ...check, result: resultOf(check, t) }));
  const isReading = missing.some((one) => one.state === 'loading');
  return {
    ...preflight,
    isReading,
    headline: headlineOf(preflight, isReading, t),
    summary: blockerSummary(findings, hops, t),
    offers: offeredUpdates(update).map(({ version, isRecommended, risks }) => ({
      version,
      isRecommended: isRecommended && risks.length === 0,
    })),
    durations: [...durationsOf(diagnosis), ...durationNotes(window, diagnosis)],
    window,
    findings,
    groups: groupsOf(findings, hops, t),
    plan: plan && { hops, estimate: estimate && plan.estimate },
    checks: STATE_ORDER.flatMap((state) => rows.filter((check) => check.state === state)),
    completionSteps: isReading ? [] : shownSteps(missingDataSteps(missing, t), diagnosis),
  };
}
