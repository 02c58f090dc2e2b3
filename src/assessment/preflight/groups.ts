// How the findings of the pre-flight check are laid out: by what they block, and then by whose they are.
import { hopSteps, stepsToward } from '../../advice/plan';
import type { Scope } from '../../advice/problems/advice';
import { type ShownStep, shownSteps } from '../../advice/steps';
import { ofKind, qualifiedName } from '../../cluster/resource';
import { withSymptoms } from '../../diagnosis/link';
import { sentences, type Translate } from '../../shared/text';
import type { Hop } from '../../update/plan';
import type { Diagnosis } from '../diagnose';
import type { ShownFinding } from '../shown-finding';
import { roughDuration, versionsText } from '../wording';
import type { PreflightFinding } from './preflight';

export type GroupId = 'blocking' | 'accepted' | 'minor' | 'note';

export interface NextUpdateFinding extends ShownFinding, Pick<PreflightFinding, 'id' | 'namespace' | 'hop'> {
  scope: Scope;
  cannotBeAccepted: boolean;
  /** A finding about the update that has just ended tells the same. */
  isToldAbove: boolean;
  group: GroupId;
}

export interface Group {
  id: GroupId;
  title: string;
  findings: NextUpdateFinding[];
  /** For a hop of a plan, what to do once its findings are resolved. */
  steps: ShownStep[];
  /** No finding is cut to one line, however many are alike. */
  isWhole?: true;
}

export interface ShownHop extends Hop, Group {
  /** The ClusterServiceVersions to replace before it, as `namespace/name`. */
  addOns: string[];
}

export function shownHops(findings: NextUpdateFinding[], diagnosis: Diagnosis): ShownHop[] {
  const { preflight, t } = diagnosis;
  const hops = (preflight?.plan?.hops ?? []).map((hop) => {
    const own = findings.filter((finding) => finding.group === 'blocking' && finding.hop === hop.to);
    const addOns = own
      .flatMap(withSymptoms<ShownFinding>)
      .filter(({ needsNewerAddOn }) => needsNewerAddOn)
      .flatMap(({ resources }) => ofKind(resources, 'ClusterServiceVersion').map(qualifiedName));
    return { ...hop, findings: own, addOns };
  });
  return hops.map((hop, index) => {
    const next = hops[index + 1];
    const steps = [
      ...hopSteps(hop, preflight?.target, diagnosis),
      ...(next ? stepsToward(next, next.addOns, diagnosis) : []),
    ];
    const [number, total, route] = [index + 1, hops.length, versionsText(hop.from, hop.to)];
    const time = roughDuration(hop.minutes, t);
    const title = preflight?.estimate
      ? t('Update {{number}} of {{total}}: {{route}}, about {{time}}', { number, total, route, time })
      : t('Update {{number}} of {{total}}: {{route}}', { number, total, route });
    return { ...hop, id: 'blocking', title, steps: shownSteps(steps, diagnosis) };
  });
}

/** The hops of a plan, and those of the other groups that have findings. */
export function groupsOf(findings: NextUpdateFinding[], hops: ShownHop[], t: Translate): Group[] {
  // Views show the duration with the other figures.
  const rest = findings.filter(({ isEstimate, group, hop }) => !isEstimate && !(group === 'blocking' && hop));
  const group = (id: GroupId, title: string): Group[] => {
    const own = rest.filter((finding) => finding.group === id);
    return own.length > 0 ? [{ id, title, findings: own, steps: [] }] : [];
  };
  return [
    ...group('blocking', t('Resolve before you update')),
    ...hops,
    ...group('accepted', t('Accepted')),
    ...group('minor', t('Blocks only a minor update')),
    ...group('note', t('Notes')),
  ];
}

/** How many blockers there are and whose, and with a plan where to start. Empty when nothing blocks. */
export function blockerSummary(findings: NextUpdateFinding[], hops: Hop[], t: Translate): string {
  const blockers = findings.filter(({ group }) => group === 'blocking');
  const namespaces = blockers.flatMap(({ namespace }) => namespace ?? []);
  const clusterWide = blockers.length - namespaces.length;
  const [first] = hops;
  return sentences(
    blockers.length > 0 && t('Blockers: {{total}}.', { total: blockers.length }),
    namespaces.length > 0 && clusterWide > 0 && t('Cluster-wide: {{clusterWide}}.', { clusterWide }),
    namespaces.length > 0 && t('Namespaces affected: {{affected}}.', { affected: new Set(namespaces).size }),
    first &&
      t('It takes {{updates}} updates, and the first is to {{version}}.', {
        updates: hops.length,
        version: first.to,
      }),
  );
}
