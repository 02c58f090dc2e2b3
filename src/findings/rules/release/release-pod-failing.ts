import { resourceOf, VERSION_RESOURCE } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import {
  graceFor,
  podFaultDetail,
  podFaultEvidence,
  podFaultResources,
  podFaultSteps,
} from '../../advice/pods';
import { WITHDRAW_REQUEST } from '../../advice/upgradeable';
import { downloadAdvice } from '../../advice/version-operator';
import { defineRule } from '../../finding';
import { severityAfter } from '../../grace';

export const releasePodFailing = defineRule({
  id: 'release-pod-failing',
  about: 'The pod that downloads the requested release cannot pull it or cannot start.',
  find(context) {
    const { update, evidence, now, t } = context;
    const { request } = update;
    if (!request || (request.refusal && request.refusal.step !== 'retrieval')) return [];
    const { releaseFault, releaseError } = evidence.versionOperator;
    if (!releaseFault) return [];
    const fault = { ...releaseFault, error: releaseError };
    const severity = severityAfter(graceFor(fault), fault.since, now);
    if (severity === 'info' && (fault.type === 'creating' || fault.type === 'not-ready')) return [];
    return [
      {
        severity: update.stage !== 'release' && severity === 'danger' ? 'warning' : severity,
        advisory: update.stage !== 'release',
        title: t('Release {{version}} cannot be downloaded', { version: request.label }),
        detail: sentences(
          t('The update starts by itself once the download works.'),
          podFaultDetail(fault, t),
        ),
        since: fault.since,
        resources: [
          VERSION_RESOURCE,
          resourceOf('Pod', fault.pod),
          ...podFaultResources(fault),
          ...downloadAdvice(context).resources,
        ],
        steps: [...podFaultSteps(fault, t), WITHDRAW_REQUEST],
        evidence: podFaultEvidence(fault),
      },
    ];
  },
});
