import type { Pod } from '../../../cluster/objects';
import { sortedByName } from '../../../cluster/ordering';
import { podFault } from '../../../cluster/pod-fault';
import { podsIn, VERSION_OPERATOR_NAMESPACE } from '../../../cluster/queries';
import { read } from '../../../cluster/snapshot';
import { resourceOf, type Rule, VERSION_RESOURCE } from '../../finding';
import { graceFor, podFaultEvidence, podFaultSentence, podFaultSteps } from '../../pod-advice';
import { severityAfter } from '../../grace';
import { sentences } from '../../phrases';
import { ofRules } from '../../symptoms';
import { withdrawRequest } from '../../upgrade-blockers';

const isReleasePod = ({ metadata }: Pod): boolean =>
  metadata.labels?.['k8s-app'] === 'retrieve-openshift-release' || metadata.name.startsWith('version-');

export const releasePodFailing: Rule = {
  id: 'release-pod-failing',
  about: 'The pod that downloads the requested release cannot pull it or cannot start.',
  find(context) {
    const { update, snapshot, now, t } = context;
    const { request } = update;
    if (!request || (request.refusal && request.refusal.step !== 'retrieval')) return [];
    const pods = sortedByName(read(snapshot, podsIn(VERSION_OPERATOR_NAMESPACE)).items).filter(isReleasePod);
    const [fault] = pods.flatMap((pod) => podFault(pod, now, 0) ?? []);
    if (!fault) return [];
    const severity = severityAfter(graceFor(fault), fault.since, now);
    if (severity === 'info' && (fault.type === 'creating' || fault.type === 'not-ready')) return [];
    return [
      {
        severity: update.stage !== 'release' && severity === 'danger' ? 'warning' : severity,
        advisory: update.stage !== 'release',
        title: t('Release {{version}} cannot be downloaded', { version: request.label }),
        detail: sentences(
          podFaultSentence(fault, t),
          t('The update starts by itself once the cause is cleared.'),
        ),
        since: fault.since,
        resources: [VERSION_RESOURCE, resourceOf('Pod', fault.pod)],
        steps: [...podFaultSteps(fault, t), withdrawRequest(context)],
        evidence: podFaultEvidence(fault, context),
        explains: ofRules('release-refused', 'release-pending'),
      },
    ];
  },
};
