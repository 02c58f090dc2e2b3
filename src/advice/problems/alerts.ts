import { webAddress } from '../../cluster/console-paths';
import { Alert } from '../../cluster/kinds/alert';
import { isOfApplication } from '../../diagnosis/detect/alerts';
import { sentences, type Translate } from '../../shared/text';
import type { Worded } from '../actions/action';
import type { Advice } from './advice';

export const readRunbook = ({ labels, annotations }: Alert, t: Translate): Worded[] => {
  const url = webAddress(annotations.runbook_url);
  return url ? [{ text: t('Read the runbook for {{name}}', { name: labels.alertname }), url }] : [];
};

export const ALERT_ADVICE = {
  'next-alert-firing'({ alert, subject, acceptAs: name, isInconclusive }, { all, t }) {
    const isOwn = isOfApplication(alert);
    const text = isOwn
      ? t(
          'Tell the owner of namespace {{namespace}} before you update, since the update restarts its pods.',
          { namespace: alert.labels.namespace },
        )
      : t('Resolve the cause of the alert before you update. The console shows it under Observe, Alerting.');
    return {
      title:
        subject && all.length === 1
          ? t('Alert {{name}} is firing for {{kind}} {{subject}}', {
              name,
              kind: subject.kind,
              subject: subject.name,
            })
          : t('Alert {{name}} is firing', { name }),
      detail: sentences(
        alert.annotations.summary ?? alert.annotations.message,
        isOwn && t("It is an application's own alert, and says nothing about the platform."),
        isInconclusive &&
          t(
            'The PodDisruptionBudget itself could not be read. The alert also fires for some that block no drain, such as that of a database primary.',
          ),
      ),
      steps: [...readRunbook(alert, t), text],
    };
  },
} satisfies Advice;
