import type { ErrorFamily, KnownError } from '../../../cluster/messages/errors';
import type { Translate } from '../../../cluster/translate';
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

/** What an error from `errorIn` means, and what to do. An unknown one gets no advice: quote it whole. */
export const errorAdvice = (error: KnownError | undefined, site: Site, t: Translate): Advice | undefined =>
  error && ADVICE[error.family]({ ...error, ...site }, t);
