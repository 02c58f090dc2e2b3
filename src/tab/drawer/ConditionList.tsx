import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { changedAt } from '../../cluster/conditions';
import type { Condition } from '../../cluster/objects';
import { Age } from '../text/Age';
import { ClusterText } from '../text/ClusterText';
import { EntryList } from './EntryList';

export function ConditionList({
  conditions,
  assessment: { now, t },
}: {
  conditions: readonly Condition[];
  assessment: Assessment;
}): React.ReactElement {
  return (
    <EntryList title={t('Conditions')} testId="conditions" entries={conditions}>
      {(condition) => (
        <>
          <div className="update-status-plugin-row">
            <strong>{`${condition.type}=${condition.status}`}</strong>
            <span>{condition.reason}</span>
            <span className="update-status-plugin-subtle">
              <Age since={changedAt(condition)} now={now} />
            </span>
          </div>
          <ClusterText text={condition.message ?? ''} />
        </>
      )}
    </EntryList>
  );
}
