import { resourceOf } from '../../cluster/resource';
import { kubernetesMinorOf, minorsBetween, nextMinorOf } from '../../cluster/versions';
import type { RemovedApi } from '../../evidence/removed-apis';
import { nameList, sentences } from '../../shared/format';
import { sortedByName, uniqueBy } from '../../shared/ordering';
import { ocOn } from '../advice/commands';
import type { Draft } from '../finding';
import type { Check, CheckContext } from './check';

const MAX_CALLERS = 10;

function inUse({ count, removedIn, callers }: RemovedApi, { minorTarget, t }: CheckContext): Draft {
  const resource = resourceOf('APIRequestCount', count);
  const names = callers.map(({ username }) => username);
  return {
    severity: 'warning',
    acceptAs: resource.name,
    title: t('API {{name}} is in use, and {{version}} removes it', {
      name: resource.name,
      version: minorTarget,
    }),
    detail: sentences(
      t('Kubernetes {{version}} no longer serves it.', { version: removedIn }),
      names.length > 0 &&
        t('Called in the last 24 hours by {{names}}.', { names: nameList(names, t, MAX_CALLERS) }),
    ),
    resources: [resource],
    steps: [
      { text: t('See who calls it, and how often'), command: ocOn('get', resource, '-o', 'yaml') },
      {
        action: 'change-object',
        text: t(
          'Update each caller to a version of the API that is still served. The count clears 24 hours after the last call.',
        ),
      },
    ],
    evidence: callers
      .slice(0, MAX_CALLERS)
      .map(({ username, userAgent }) => userAgent && `${username}: ${userAgent}`),
  };
}

/** The alerts tell the same without the callers, and more users may read them. */
function fromAlerts({ evidence, update }: CheckContext): RemovedApi[] {
  const apis = sortedByName(evidence.alerts.items)
    .filter(({ labels }) => labels.alertname === 'APIRemovedInNextReleaseInUse')
    .map(({ labels }) => ({
      count: {
        metadata: { name: [labels.resource, labels.version, labels.group].filter(Boolean).join('.') },
      },
      removedIn: `1.${kubernetesMinorOf(nextMinorOf(update.release.version)) ?? ''}`,
      callers: [],
    }));
  return uniqueBy(apis, ({ count }) => count.metadata.name);
}

export const removedApis: Check = {
  id: 'next-removed-api',
  about: 'An API that the target removes was called in the last 24 hours.',
  scope: 'minor',
  label: (t) => t('Removed APIs'),
  gaps: (evidence) => evidence.removedApis.gaps,
  find(context) {
    const { inUse: counted, gaps } = context.evidence.removedApis;
    return (counted.length === 0 && gaps.length > 0 ? fromAlerts(context) : counted)
      .filter(({ removedIn }) => (minorsBetween(removedIn, context.minorTarget) ?? -1) >= 0)
      .map((api) => inUse(api, context));
  },
};
