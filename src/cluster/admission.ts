// The marks that admission leaves on a pod of the platform, when something other than the platform had a say.
import { unique } from '../shared/ordering';
import { NAME } from './messages/operators';
import type { Pod } from './objects';

export interface AdmissionChange {
  by: 'SecurityContextConstraints' | 'Kyverno' | 'Gatekeeper';
  /** Of the SecurityContextConstraints, or of the policies. */
  names: string[];
}

const PLATFORM_SCC =
  /^((restricted|nonroot|hostnetwork|hostmount-anyuid)(-v\d)?|anyuid|hostaccess|privileged|nested-container|node-exporter|machine-api-termination-handler|insights-runtime-extractor-scc)$/;

// Kyverno writes `RULE.POLICY.kyverno.io: added PATH`, and Gatekeeper `KIND/NAMESPACE/NAME:GENERATION`.
const KYVERNO_POLICY = new RegExp(`^[^.\\n]{1,200}\\.(${NAME})\\.kyverno\\.io:`, 'gm');
const GATEKEEPER_MUTATOR = new RegExp(`/(${NAME}):\\d`, 'g');

const namesBy = (pattern: RegExp, text: string): string[] =>
  unique([...text.slice(0, 4000).matchAll(pattern)].flatMap((match) => match[1] ?? []));

export const sccOf = (pod: Pod): string | undefined => pod.metadata.annotations?.['openshift.io/scc'];

export function admissionChangeOf(pod: Pod): AdmissionChange | undefined {
  const { namespace, annotations = {} } = pod.metadata;
  if (!namespace?.startsWith('openshift-')) return undefined;
  const kyverno = annotations['policies.kyverno.io/last-applied-patches'];
  if (kyverno) return { by: 'Kyverno', names: namesBy(KYVERNO_POLICY, kyverno) };
  const gatekeeper = annotations['gatekeeper.sh/mutations'];
  if (gatekeeper) return { by: 'Gatekeeper', names: namesBy(GATEKEEPER_MUTATOR, gatekeeper) };
  const scc = sccOf(pod);
  const isForeign = scc && !PLATFORM_SCC.test(scc) && scc !== annotations['openshift.io/required-scc'];
  return isForeign ? { by: 'SecurityContextConstraints', names: [scc] } : undefined;
}
