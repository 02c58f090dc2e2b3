import { isTransactionHung } from '../../../cluster/node-failure';
import { ocOnHost } from '../../commands';
import type { Rule } from '../../finding';
import { failedNodeFindings } from './failed-nodes';

export const nodeOsUpdateFailed: Rule = {
  id: 'node-os-update-failed',
  about: 'A node cannot pull or apply its new OS image.',
  find(context) {
    const { t } = context;
    return failedNodeFindings('os-update', context, ({ nodes, first, subject }) => ({
      title: t('The OS update failed on {{nodes}}', { nodes }),
      detail: subject
        ? t('The node cannot pull or apply {{image}}. It keeps trying.', { image: subject })
        : t('The node cannot pull or apply its new OS image. It keeps trying.'),
      fixes: isTransactionHung(first.config.reason)
        ? [
            {
              text: t('An earlier rpm-ostree transaction is hung. Restart its service, which aborts it.'),
              command: ocOnHost(first.name, 'systemctl', 'restart', 'rpm-ostreed'),
              disruptive: true,
            },
          ]
        : [
            {
              text: t(
                'Make sure that the image is in your mirror, and that the pull secret, the proxy and DNS let the node reach it.',
              ),
            },
            {
              text: t("Check the node's free disk space"),
              command: ocOnHost(first.name, 'df', '-h', '/sysroot'),
            },
          ],
    }));
  },
};
