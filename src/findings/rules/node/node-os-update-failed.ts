import { ocNodeLog } from '../../advice/commands';
import { fixWhatLogNames } from '../../advice/support';
import { defineRule } from '../../finding';
import { failedNodeFindings } from './failed-nodes';

export const nodeOsUpdateFailed = defineRule({
  id: 'node-os-update-failed',
  about: 'A node cannot pull or apply its new OS image.',
  find(context) {
    const { t } = context;
    return failedNodeFindings('os-update', context, ({ count, nodes, first, subject: image }) => ({
      title: t('The OS update failed on nodes {{nodes}}', {
        count,
        nodes,
        defaultValue_one: 'The OS update failed on node {{nodes}}',
      }),
      detail: image
        ? t('The node cannot pull or apply {{image}}. It keeps trying.', { image })
        : t('The node cannot pull or apply its new OS image. It keeps trying.'),
      first: { text: t("Read rpm-ostree's log on the node"), command: ocNodeLog(first.name, 'rpm-ostreed') },
      fixes: [{ action: 'repair-host', ...fixWhatLogNames(t) }],
    }));
  },
});
