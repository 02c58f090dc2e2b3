import type { CertificateSigningRequest } from '../../cluster/objects';
import { groupBy } from '../../shared/ordering';
import type { Context, Step } from '../finding';
import { comesFromOwnNode } from './actions/nodes';
import { ocOn } from './commands';

export const MAX_REQUESTS_LISTED = 20;

/** Those that may be approved are kept apart from those that may not. */
export function certificateSteps(all: readonly CertificateSigningRequest[], context: Context): Step[] {
  const groups = groupBy(all, (request) => comesFromOwnNode({ requests: [request] }, context)?.state);
  return [...groups.values()].flatMap((requests): Step[] => [
    {
      text: context.t('Check that each request really comes from your node'),
      command: ocOn(
        'describe',
        { kind: 'csr', name: requests[0].metadata.name },
        ...requests.slice(1).map(({ metadata }) => `csr/${metadata.name}`),
      ),
    },
    { action: 'approve-certificates', requests },
  ]);
}
