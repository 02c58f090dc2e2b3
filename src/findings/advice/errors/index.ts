import type { ErrorFamily, KnownError } from '../../../cluster/messages/errors';
import type { Translate } from '../../../shared/translate';
import { ADMISSION_ADVICE } from './admission';
import type { Advice, Advise, Site } from './advice';
import { CONNECTION_ADVICE } from './connections';
import { HOST_ADVICE } from './hosts';
import { PULL_ADVICE } from './pulls';
import { WORKLOAD_ADVICE } from './workloads';

const ADVICE: Record<ErrorFamily, Advise> = {
  ...ADMISSION_ADVICE,
  ...HOST_ADVICE,
  ...WORKLOAD_ADVICE,
  ...PULL_ADVICE,
  ...CONNECTION_ADVICE,
};

/** In an add-on or an application, these are faults of the workload itself. */
const OF_THE_WORKLOAD = new Set<ErrorFamily>([
  'webhook-denial',
  'admission-policy',
  'no-scc',
  'wrong-scc',
  'pod-security',
  'etcd-timeout',
  'out-of-memory',
  'cloud-credentials',
  'image-missing',
  'no-mirror',
]);

/** What an error from `errorIn` means, and what to do. An unknown one gets no advice: quote it whole. */
export function errorAdvice(error: KnownError | undefined, site: Site, t: Translate): Advice | undefined {
  if (!error) return undefined;
  const { family, origin } = error;
  const advice = ADVICE[family]({ ...error, ...site }, t);
  const isOwn = OF_THE_WORKLOAD.has(family) || (family === 'certificate' && origin === 'pod');
  if (!isOwn || site.isOfRelease !== false) return advice;
  const text = t(
    "Have the workload's owner correct that in the workload. Do not loosen the cluster's own settings for it.",
  );
  return { ...advice, steps: [{ action: 'change-object', text }] };
}
