import { Label } from '@patternfly/react-core';
import * as React from 'react';
import type { ActiveItem, Activity } from '../../../assessment/activity';
import { roughDuration } from '../../../assessment/wording';
import { durationText } from '../../../shared/format';
import { minutesBetween } from '../../../shared/time';
import type { Translate } from '../../../shared/translate';
import { Section } from '../Section';
import { ToneIcon } from '../Status';
import { NowContext } from '../now-context';
import { nodeFilterOf, operatorFilterOf } from '../tables/filter-links';
import { ObjectLink, ViewLink } from '../text/links';
import { useTranslate } from '../useTranslate';
import './now.css';

function timeText({ startedAt, usualMinutes }: ActiveItem, now: number, t: Translate): string {
  const usual = usualMinutes && roughDuration(usualMinutes, t);
  if (startedAt === undefined)
    return usual ? t('Start time unknown; usually takes {{usual}}', { usual }) : t('Start time unknown');
  const time = durationText(minutesBetween(startedAt, now), t);
  return usual ? t('For {{time}}; usually {{usual}}', { time, usual }) : t('For {{time}}', { time });
}

function Item({ item }: { item: ActiveItem }): React.ReactElement {
  const t = useTranslate();
  const now = React.useContext(NowContext);
  const { kind, name, step, hasFailed, blame } = item;
  const troubled =
    blame?.severity === 'danger' ? t('{{step}}, stuck', { step }) : t('{{step}}, may be stuck', { step });
  return (
    <li className="update-status-plugin-status" data-test="now-item" data-name={name}>
      <ToneIcon tone={hasFailed ? 'danger' : (blame?.severity ?? 'running')} />
      <div>
        <div className="update-status-plugin-now__name">
          <ObjectLink resource={{ kind, name, ...(kind !== 'MachineConfigPool' && { isListed: true }) }} />
          <Label isCompact variant="outline">
            {blame && !hasFailed ? troubled : step}
          </Label>
        </div>
        <div className="update-status-plugin-subtle">{timeText(item, now, t)}</div>
      </div>
    </li>
  );
}

export function NowSection({ activity }: { activity: Activity }): React.ReactElement {
  const t = useTranslate();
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
        <ViewLink changes={operatorFilterOf({ operatorState: 'updating' })}>
          {t('{{count}} more cluster Operators are updating', {
            count: moreOperators,
            defaultValue_one: '{{count}} more cluster Operator is updating',
          })}
        </ViewLink>
      )}
      {moreNodes > 0 && (
        <ViewLink changes={nodeFilterOf({ nodePhase: 'in-flight' })}>
          {t('{{count}} more nodes are in progress', {
            count: moreNodes,
            defaultValue_one: '{{count}} more node is in progress',
          })}
        </ViewLink>
      )}
    </Section>
  );
}
