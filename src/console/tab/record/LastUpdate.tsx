import * as React from 'react';
import type { UpdateRecord } from '../../../assessment/history';
import { softwareParts } from '../../../assessment/wording';
import { groupBy } from '../../../shared/ordering';
import { durationText } from '../../../shared/text';
import { SoftwareChange } from '../nodes/SoftwareChange';
import { FoldedSection, Section } from '../sections';
import { DrawerLink } from '../text/links';
import { Timeline } from '../timeline/Timeline';
import { useTranslate } from '../useTranslate';
import './record.css';

interface SlowestProps {
  of: 'operator' | 'node';
  title: string;
  durations: UpdateRecord['slowestNodes'];
}

function Slowest({ of, title, durations }: SlowestProps): React.ReactElement {
  const t = useTranslate();
  return (
    <Section level="h3" title={title} testId={`slowest-${of}s`}>
      {durations.length === 0 && (
        <div className="update-status-plugin-subtle">{t('Unknown: the cluster no longer records it.')}</div>
      )}
      {durations.map(({ name, minutes }) => (
        <div key={name} className="update-status-plugin-record__duration">
          <DrawerLink to={of} name={name} />
          <span className="update-status-plugin-unbroken">
            {t('about {{likely}}', { likely: durationText(minutes, t) })}
          </span>
        </div>
      ))}
    </Section>
  );
}

function Software({ software }: Pick<UpdateRecord, 'software'>): React.ReactElement {
  const t = useTranslate();
  // Pools nearly always run the same, and then share one table.
  const groups = groupBy(software, ({ before, after }) =>
    softwareParts(t)
      .flatMap(([, valueOf]) => [valueOf(before), valueOf(after)])
      .join(),
  );
  return (
    <div className="update-status-plugin-stack update-status-plugin-record__software">
      {[...groups].map(([key, pools]) => {
        const names = pools.map(({ pool }) => pool).join(', ');
        const title = groups.size === 1 ? t('Node software') : t('Node software of {{names}}', { names });
        return (
          <Section key={key} level="h3" title={title}>
            <SoftwareChange before={pools[0].before} after={pools[0].after} />
          </Section>
        );
      })}
    </div>
  );
}

export function LastUpdate({ record }: { record: UpdateRecord }): React.ReactElement {
  const t = useTranslate();
  const { route, isRecent, timeline, slowestOperators, slowestNodes, software } = record;
  return (
    <FoldedSection id="record" title={t('Last update')} summary={route} isCurrent={isRecent}>
      {timeline.length > 0 && <Timeline rows={timeline} />}
      <div className="update-status-plugin-record">
        <Slowest of="operator" title={t('Slowest cluster Operators')} durations={slowestOperators} />
        <Slowest of="node" title={t('Slowest nodes')} durations={slowestNodes} />
        <Software software={software} />
      </div>
    </FoldedSection>
  );
}
