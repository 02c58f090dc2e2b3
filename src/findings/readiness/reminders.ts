import { VERSION_RESOURCE } from '../../cluster/resource';
import type { Evidence } from '../../evidence/evidence';
import { durationText } from '../../shared/format';
import { nextUpdateEstimate } from '../../update/estimate';
import type { Update } from '../../update/update';
import type { NextUpdateRule } from './check';

export const updateDuration: NextUpdateRule = {
  id: 'next-update-duration',
  about: 'How long the next update is likely to take.',
  find({ update, evidence, t }) {
    if (!canEstimate(update, evidence)) return [];
    const { likelyMinutes, minMinutes, maxMinutes } = nextUpdateEstimate(update);
    return [
      {
        severity: 'info',
        title: t('The next update should take about {{likely}}', { likely: durationText(likelyMinutes, t) }),
        detail: t("Expect {{low}} to {{high}}, based on this cluster's size and its past updates.", {
          low: durationText(minMinutes, t),
          high: durationText(maxMinutes, t),
        }),
        resources: [],
        steps: [],
      },
    ];
  },
};

/** Without the nodes and their pools, the cluster's size is not known. */
export const canEstimate = ({ topology }: Update, { basicGaps }: Evidence): boolean =>
  topology === 'hosted' || basicGaps.nodes.length + basicGaps.pools.length === 0;

export const dryRunRequest: NextUpdateRule = {
  id: 'next-dry-run-requested',
  about: 'The request in ClusterVersion has `mode: Preflight`, so it starts no update.',
  find({ update, t }) {
    const { mode, version, image } = update.version.spec?.desiredUpdate ?? {};
    if (mode !== 'Preflight') return [];
    return [
      {
        severity: 'info',
        title: t('The request for {{version}} is a dry run', { version: [version, image].find(Boolean) }),
        detail: t('Its mode is Preflight, so the cluster only checks that release, and starts no update.'),
        resources: [VERSION_RESOURCE],
        steps: [],
      },
    ];
  },
};

export const etcdBackup: NextUpdateRule = {
  id: 'next-etcd-backup',
  about: 'A reminder, since a backup of etcd leaves no record in the cluster. Left out on hosted clusters.',
  find({ update, t }) {
    if (update.topology === 'hosted') return [];

    return [
      {
        severity: 'info',
        title: t('Make sure that you have a recent etcd backup'),
        detail: t(
          'A backup leaves no record in the cluster, so this cannot be checked. An accepted update cannot be canceled.',
        ),
        resources: [],
        steps: [{ action: 'back-up-etcd' }],
      },
    ];
  },
};
