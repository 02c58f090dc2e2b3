import { conditionOf } from '../../cluster/conditions';
import { webAddress } from '../../cluster/console-paths';
import { nameList, sentences } from '../../cluster/format';
import { compareNames, groupBy } from '../../cluster/ordering';
import { VERSION_RESOURCE } from '../../cluster/resource';
import { oc } from '../advice/commands';
import type { Check } from './check';

export const updateRisks: Check = {
  id: 'next-update-risk',
  about: 'A known risk applies to some of the updates on offer, or could not be ruled out.',
  scope: 'note',
  label: (t) => t('Known risks of the updates on offer'),
  gaps: ({ basicGaps }) => basicGaps.version,
  find({ update, t }) {
    const exposures = (update.version.status?.conditionalUpdates ?? [])
      .filter((conditional) => conditionOf({ status: conditional }, 'Recommended')?.status !== 'True')
      .flatMap(({ release, risks }) =>
        (risks ?? []).map((risk) => ({ risk, version: release?.version ?? '' })),
      );
    const byRisk = [...groupBy(exposures, ({ risk }) => risk.name)].sort(([a], [b]) => compareNames(a, b));
    return byRisk.map(([name, group]) => {
      const [{ risk }] = group;
      const versions = nameList(group.map(({ version }) => version).sort(compareNames), t);
      return {
        severity: 'info',
        title: t('Risk {{name}} may apply to {{versions}}', { name, versions }),
        detail: sentences(
          risk.message,
          t('The cluster does not recommend those updates, but would accept them.'),
        ),
        resources: [VERSION_RESOURCE],
        steps: [
          {
            text: t('Read about the risk'),
            url: webAddress(risk.url),
            command: oc('adm', 'upgrade', '--include-not-recommended'),
          },
        ],
      };
    });
  },
};
