// Admission gives a pod the first SecurityContextConstraints that it may use and that admit it, by priority.
import { sccOf } from '../../../cluster/admission';
import type { SecurityContextConstraints } from '../../../cluster/objects';
import { resourceOf } from '../../../cluster/resource';
import type { Update } from '../../../update/update';
import { ownFault } from '../detector';
import { readOperators } from '../operator/evidence';
import { isReleaseNamespace } from './pod-faults';

interface Intrusion {
  /** Undefined unless it was raised. Operators that are cluster admins may use every one, whoever it is granted to. */
  priority: number | undefined;
  /** Its users and groups that take in service accounts of the platform. */
  grantees: string[];
  /** It gives a pod a read-only root file system, or a fixed user. */
  changesPods: boolean;
  /** It ranks with `anyuid`, or admits pods that `anyuid` does not. */
  beatsAnyuid: boolean;
}

const ANYUID_PRIORITY = 10;

function intrusionOf(scc: SecurityContextConstraints, update: Update): Intrusion {
  const { metadata, priority, users, groups, readOnlyRootFilesystem, runAsUser } = scc;
  const usual = metadata.name === 'anyuid' ? ANYUID_PRIORITY : 0;
  const isOfPlatform = (name: string): boolean =>
    /^system:(authenticated|serviceaccounts)$/.test(name) ||
    isReleaseNamespace(update, /^system:serviceaccounts?:([^:]+)/.exec(name)?.[1]);
  const grantees = [...(groups ?? []), ...(users ?? [])].filter(isOfPlatform);
  return {
    priority: priority && (priority > usual || grantees.length > 0) ? priority : undefined,
    grantees,
    changesPods: readOnlyRootFilesystem === true || runAsUser?.type === 'MustRunAs',
    beatsAnyuid:
      (priority ?? 0) >= ANYUID_PRIORITY ||
      [scc.allowHostDirVolumePlugin, scc.allowPrivilegedContainer].includes(true),
  };
}

export const intrudingSccs = ownFault<Intrusion>('health', (context) => {
  const failing = [...readOperators(context).values()].flatMap(({ faults }) => faults.map(({ pod }) => pod));
  return context.ask({ kind: 'SecurityContextConstraints', listOnly: true }).items.flatMap((scc) => {
    const intrusion = intrusionOf(scc, context.update);
    if (!intrusion.priority) return [];
    const object = resourceOf('SecurityContextConstraints', scc);
    // The finding about a pod that it has already caught names it, and has the same steps.
    const waitsFor = failing.filter((pod) => sccOf(pod) === object.name).map((pod) => resourceOf('Pod', pod));
    return { ...intrusion, object, waitsFor, acceptAs: object.name };
  });
});
