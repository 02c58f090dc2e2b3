import { sentences } from '../../../cluster/format';
import { rootCauseIn } from '../../../cluster/messages/node-failure';
import { ocOnHost } from '../../advice/commands';
import { defineRule } from '../../finding';
import { failedNodeFindings } from './failed-nodes';

export const nodeWrongOs = defineRule({
  id: 'node-wrong-os',
  about: 'A node has booted another OS image than the one it was given.',
  find(context) {
    const { t } = context;
    return failedNodeFindings('wrong-os', context, ({ nodes, first, subject }) => {
      const rootCause = rootCauseIn(first.config.reason);
      return {
        title: t('The wrong OS image booted on {{nodes}}', { nodes }),
        detail: sentences(
          subject
            ? t('The node should run {{image}}. Likely, that image was not finalized before the reboot.', {
                image: subject,
              })
            : t('Likely, the new image was not finalized before the reboot.'),
          rootCause && t('It says: {{words}}', { words: rootCause }),
        ),
        fixes: [
          {
            text: t('Read why the new image was not finalized'),
            command: ocOnHost(first.name, 'journalctl', '-b', '-1', '-u', 'ostree-finalize-staged'),
          },
          { text: t('Open a support case with that journal and a must-gather.') },
        ],
      };
    });
  },
});
