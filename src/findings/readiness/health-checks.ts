import { resourceOf } from '../../cluster/resource';
import type { Check } from './check';

export const activeHealthChecks: Check = {
  id: 'next-health-check-active',
  about:
    'A MachineHealthCheck that tests `Ready` is not paused, so it could replace a node that is only rebooting.',
  scope: 'any',
  label: (t) => t('MachineHealthChecks'),
  gaps: ({ healthChecks }) => healthChecks.gaps,
  whyNotApplicable: ({ evidence, t }) =>
    evidence.healthChecks.hasMachineApi ? undefined : t('The cluster does not use the Machine API.'),
  find: ({ evidence, t }) =>
    evidence.healthChecks.active.map((check) => {
      const resource = resourceOf('MachineHealthCheck', check);
      // Cluster API has a kind of the same name.
      const qualified = { ...resource, kind: 'machinehealthchecks.machine.openshift.io' };
      return {
        severity: 'warning',
        acceptAs: `${resource.namespace ?? ''}/${resource.name}`,
        title: t('MachineHealthCheck {{name}} is not paused', { name: resource.name }),
        detail: t(
          'It does not know about updates, so it can delete the Machine of a node that is slow to reboot.',
        ),
        resources: [resource],
        steps: [{ action: 'pause-health-check', check: qualified }],
        evidence: check.spec?.unhealthyConditions?.map(
          ({ type = '', status = '', timeout = '' }) => `${type}=${status}: ${timeout}`,
        ),
      };
    }),
};
