import { nodeAwaiting } from '../cluster/certificate-request';
import type { CertificateSigningRequest } from '../cluster/objects';
import { CERTIFICATE_REQUESTS } from '../cluster/queries';
import { groupBy, sortedByName } from '../shared/ordering';
import { type Gap, gapsIn, hasLasted, isPreflight, type Reader, SETTLE_MINUTES } from './reader';

export interface CertificateEvidence {
  /** The requests that await approval, by the name of their node. */
  pending: ReadonlyMap<string | undefined, CertificateSigningRequest[]>;
  gaps: Gap[];
}

export function readCertificates(reader: Reader): CertificateEvidence {
  const { update, now } = reader;
  const isAnyNodeDown =
    update.stage !== 'none' &&
    update.nodes.some(({ config }) => !config.ready && hasLasted(config.readyChangedAt, SETTLE_MINUTES, now));
  const requests = reader.ask(CERTIFICATE_REQUESTS, isAnyNodeDown || isPreflight(reader));
  return { pending: groupBy(sortedByName(requests.items), nodeAwaiting), gaps: gapsIn(requests) };
}
