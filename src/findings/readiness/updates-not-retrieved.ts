import { changedAt, conditionIf, conditionText } from '../../cluster/conditions';
import { VERSION_RESOURCE } from '../../cluster/resource';
import { sentences } from '../../shared/format';
import { oc } from '../advice/commands';
import type { NextUpdateRule } from './check';

export const updatesNotRetrieved: NextUpdateRule = {
  id: 'next-updates-not-retrieved',
  about: 'The cluster cannot retrieve its update graph, so it offers no updates and knows no risks.',
  find({ update, t }) {
    const condition = conditionIf(update.version, 'RetrievedUpdates', 'False');
    // A hosted cluster is updated from its management cluster.
    if (!condition || update.topology === 'hosted') return [];
    return [
      {
        severity: 'info',
        title: t('The cluster cannot retrieve available updates'),
        detail: sentences(
          t('An update can then be requested only by image, and its risks are not known.'),
          condition.message && t('The message is: {{words}}', { words: condition.message }),
        ),
        since: changedAt(condition),
        resources: [VERSION_RESOURCE],
        steps: [
          {
            text: t('Check the channel, and that the cluster can reach its update service'),
            command: oc('adm', 'upgrade'),
          },
        ],
        evidence: [conditionText(condition)],
      },
    ];
  },
};
