import * as React from 'react';
import { Link } from 'react-router-dom-v5-compat';
import type { ActiveItem, Activity } from '../../../assessment/activity';
import { roughDuration } from '../../../assessment/wording';
import type { Translate } from '../../../shared/text';
import { ToneIcon } from '../Status';
import { Section } from '../sections';
import { ObjectLink } from '../text/links';
import { type Clock, useClock } from '../time';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';
import './now.css';

function timeText({ startedAt, usualMinutes }: ActiveItem, clock: Clock, t: Translate): string {
  const usual = usualMinutes && roughDuration(usualMinutes, t);
  if (startedAt === undefined)
    return usual ? t('Start time unknown; usually takes {{usual}}', { usual }) : t('Start time unknown');
  const time = clock.duration(startedAt);
  return usual ? t('For {{time}}; usually {{usual}}', { time, usual }) : t('For {{time}}', { time });
}

function Item({ item }: { item: ActiveItem }): React.ReactElement {
  const t = useTranslate();
  const clock = useClock();
  const { kind, name, step, hasFailed, mark } = item;
  const troubled =
    mark?.severity === 'danger' ? t('{{step}}, stuck', { step }) : t('{{step}}, may be stuck', { step });
  return (
    <li className="update-status-plugin-status" data-test="now-item" data-name={name}>
      <ToneIcon tone={hasFailed ? 'danger' : (mark?.severity ?? 'running')} />
      <div>
        <div className="update-status-plugin-row update-status-plugin-resource">
          <ObjectLink resource={{ kind, name, ...(kind !== 'MachineConfigPool' && { isListed: true }) }} />
          {/* PatternFly's Label forces a layout when it mounts, and these come and go with every refresh. */}
          <span className="pf-v6-c-label pf-m-outline pf-m-compact">
            <span className="pf-v6-c-label__content">
              <span className="pf-v6-c-label__text">{mark && !hasFailed ? troubled : step}</span>
            </span>
          </span>
        </div>
        <div className="update-status-plugin-subtle">{timeText(item, clock, t)}</div>
      </div>
    </li>
  );
}

export function NowSection({ activity }: { activity: Activity }): React.ReactElement {
  const t = useTranslate();
  const view = useViewState();
  const { items, moreOperators, moreNodes } = activity;
  return (
    <Section title={t('Now')} testId="now">
      {items.length === 0 ? (
        <div className="update-status-plugin-subtle">
          {t('No cluster Operator or node is seen to be updating.')}
        </div>
      ) : (
        <ul className="update-status-plugin-now">
          {items.map((item) => (
            <Item key={`${item.kind}/${item.name}`} item={item} />
          ))}
        </ul>
      )}
      {moreOperators > 0 && (
        <Link to={view.pathWith({ ...view.allRowsOf('operator'), operatorState: 'updating' })}>
          {t('{{count}} more cluster Operators are updating', {
            count: moreOperators,
            defaultValue_one: '{{count}} more cluster Operator is updating',
          })}
        </Link>
      )}
      {moreNodes > 0 && (
        <Link to={view.pathWith({ ...view.allRowsOf('node'), nodePhase: 'in-flight' })}>
          {t('{{count}} more nodes are in progress', {
            count: moreNodes,
            defaultValue_one: '{{count}} more node is in progress',
          })}
        </Link>
      )}
    </Section>
  );
}
