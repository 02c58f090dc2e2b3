import { isOfApplication } from '../../diagnosis/detect/alerts';
import { sentences } from '../../shared/text';
import type { Advice, Checks } from './advice';
import { readRunbook } from './target';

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

export const ALERT_CHECKS: Checks = {
  /** An alert that `oc adm upgrade recommend` counts is firing, and the drain forecast has not judged its object. An application's own is a note. */
  'next-alert-firing': { label: (t) => t('Alerts') },
};
