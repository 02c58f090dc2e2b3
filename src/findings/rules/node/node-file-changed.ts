import { ocOnHost } from '../../advice/commands';
import { defineRule } from '../../finding';
import { failedNodeFindings } from './failed-nodes';

export const nodeFileChanged = defineRule({
  id: 'node-file-changed',
  about: 'A node has failed because a managed file was changed on the host.',
  find(context) {
    const { t } = context;
    return failedNodeFindings('file-changed', context, ({ count, nodes, first, subject }) => ({
      title: t('A changed file stops the update of nodes {{nodes}}', {
        count,
        nodes,
        defaultValue_one: 'A changed file stops the update of node {{nodes}}',
      }),
      detail: subject
        ? t('{{file}} on the host differs from its MachineConfig, and the daemon will not overwrite it.', {
            file: subject,
          })
        : t('A file on the host differs from its MachineConfig, and the daemon will not overwrite it.'),
      fixes: [
        {
          action: 'repair-host',
          text: t('Look at the file, and restore the content and mode that its MachineConfig gives it'),
          command: subject && ocOnHost(first.name, 'ls', '-l', subject),
        },
        {
          action: 'force-daemon',
          node: first.name,
          text: t(
            'As a last resort, have the daemon apply its configuration again. The change is overwritten, and the node reboots.',
          ),
        },
      ],
    }));
  },
});
