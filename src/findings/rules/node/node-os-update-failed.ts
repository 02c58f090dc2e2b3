import { sentences } from '../../../cluster/format';
import { isDiskFull, isTransactionHung } from '../../../cluster/messages/node-failure';
import type { Translate } from '../../../cluster/translate';
import { ocOnHost } from '../../advice/commands';
import { defineRule, type Step } from '../../finding';
import { type FailedGroup, failedNodeFindings } from './failed-nodes';

function detailOf({ first, subject }: FailedGroup, t: Translate): string {
  const { reason } = first.config;
  return sentences(
    subject
      ? t('The node cannot pull or apply {{image}}. It keeps trying.', { image: subject })
      : t('The node cannot pull or apply its new OS image. It keeps trying.'),
    isDiskFull(reason) && t('Its disk is full.'),
    !subject && t('It says: {{words}}', { words: reason }),
  );
}

function fixesOf({ first: { name, config } }: FailedGroup, t: Translate): Step[] {
  if (isTransactionHung(config.reason)) {
    return [
      {
        text: t('An earlier rpm-ostree transaction is hung. Restart its service, which aborts it.'),
        command: ocOnHost(name, 'systemctl', 'restart', 'rpm-ostreed'),
        disruptive: true,
      },
    ];
  }
  const disk = {
    text: t("Check the node's free disk space"),
    command: ocOnHost(name, 'df', '-h', '/sysroot', '/boot'),
  };
  if (isDiskFull(config.reason)) return [disk, { text: t('Free space there, or enlarge the disk.') }];
  const text = t(
    'Make sure that the image is in your mirror, and that the pull secret, the proxy and DNS let the node reach it.',
  );
  return [{ text }, disk];
}

export const nodeOsUpdateFailed = defineRule({
  id: 'node-os-update-failed',
  about: 'A node cannot pull or apply its new OS image.',
  find(context) {
    const { t } = context;
    return failedNodeFindings('os-update', context, (group) => ({
      title: t('The OS update failed on {{nodes}}', { nodes: group.nodes }),
      detail: detailOf(group, t),
      fixes: fixesOf(group, t),
    }));
  },
});
