import { readFinalizeJournal } from '../../advice/errors/hosts';
import { fixWhatLogNames } from '../../advice/support';
import { defineRule } from '../../finding';
import { failedNodeFindings } from './failed-nodes';

export const nodeWrongOs = defineRule({
  id: 'node-wrong-os',
  about: 'A node has booted another OS image than the one it was given.',
  find(context) {
    const { t } = context;
    return failedNodeFindings('wrong-os', context, ({ count, nodes, first, subject: image }) => ({
      title: t('The wrong OS image booted on nodes {{nodes}}', {
        count,
        nodes,
        defaultValue_one: 'The wrong OS image booted on node {{nodes}}',
      }),
      detail: image
        ? t('The node should run {{image}}, which was likely not finalized before the reboot.', { image })
        : t('The new image was likely not finalized before the reboot.'),
      fixes: [readFinalizeJournal(first.name, t), { action: 'repair-host', ...fixWhatLogNames(t) }],
      last: {
        action: 'force-daemon',
        node: first.name,
        text: t(
          'Then have the daemon apply its configuration again, which it does not do by itself. The node reboots',
        ),
      },
    }));
  },
});
