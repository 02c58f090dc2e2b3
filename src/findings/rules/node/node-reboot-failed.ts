import { ocOnHost } from '../../advice/commands';
import { defineRule } from '../../finding';
import { failedNodeFindings } from './failed-nodes';

export const nodeRebootFailed = defineRule({
  id: 'node-reboot-failed',
  about: "A node's host refused to reboot.",
  find(context) {
    const { t } = context;
    return failedNodeFindings('reboot', context, ({ count, nodes, first }) => ({
      title: t('The reboot command failed on nodes {{nodes}}', {
        count,
        nodes,
        defaultValue_one: 'The reboot command failed on node {{nodes}}',
      }),
      detail: t('The new configuration is in place, but the host refused to reboot.'),
      fixes: [
        {
          action: 'repair-host',
          text: t("Read the host's journal, and remove what blocks the reboot"),
          command: ocOnHost(first.name, 'journalctl', '-b', '-p', 'warning', '-n', '100'),
        },
      ],
    }));
  },
});
