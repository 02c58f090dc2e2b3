import * as React from 'react';
import type { Details } from '../../../assessment/details/details';
import { PhaseStatus } from '../nodes/PhaseStatus';
import { Pool } from '../nodes/Pool';
import { Age } from '../text/Age';
import { DrawerLink } from '../text/links';
import { useTranslate } from '../useTranslate';
import { EntryList } from './EntryList';
import { StatementList } from './StatementList';

export function PoolDetails({
  details: { row, conditions },
}: {
  details: Details & { of: 'pool' };
}): React.ReactElement {
  const t = useTranslate();
  return (
    <>
      <Pool pool={row} isWhole />
      <EntryList
        title={t('Nodes in progress')}
        testId="nodes-in-flight"
        items={row.nodes.filter(({ isInFlight }) => isInFlight)}
      >
        {(node) => (
          <div className="update-status-plugin-row">
            <DrawerLink to="node" name={node.name} />
            <PhaseStatus row={node} />
            <Age since={node.since} />
          </div>
        )}
      </EntryList>
      <StatementList title={t('Conditions')} testId="conditions" items={conditions} />
    </>
  );
}
