import { sentences } from '../../../shared/format';
import { groupBy } from '../../../shared/ordering';
import { earliest } from '../../../shared/time';
import { gapSteps } from '../../advice/gaps';
import { defineRule } from '../../finding';
import { gapSentence, shortListOf } from '../../phrases';
import { unverifiedWaits } from './unverified-waits';

export const evidenceMissing = defineRule({
  id: 'evidence-missing',
  about:
    'A wait is past its usual time, and what would show whether it is stuck has not been read. The verdict is then `unknown`, unless a fault is proven.',
  find(context) {
    const { t } = context;
    return [...groupBy(unverifiedWaits(context), ({ subject }) => subject.kind).values()].map((waits) => {
      const subjects = waits.map(({ subject }) => subject);
      const gaps = waits.flatMap((wait) => wait.gaps);
      return {
        severity: 'info',
        inconclusive: true,
        title: t('There is not enough data to tell whether the update is stuck on {{names}}', {
          names: shortListOf(subjects, t),
        }),
        detail: sentences(
          t('The wait is longer than usual, and nothing shows progress.'),
          gapSentence(gaps, t),
        ),
        since: earliest(waits.map(({ since }) => since)),
        resources: subjects,
        steps: gapSteps(
          gaps.filter(({ state }) => state !== 'loading'),
          t,
        ),
      };
    });
  },
});
