import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { Details as ObjectDetails } from '../../../assessment/details/details';
import { BlameLine, PhaseStatus } from '../Status';
import { FindingList } from '../findings/Findings';
import { Pool } from '../nodes/Pool';
import { DrawerLink } from '../text/links';
import { Age, NowContext } from '../time';
import { useTranslate } from '../useTranslate';
import { NodeDetails } from './NodeDetails';
import { OperatorDetails } from './OperatorDetails';
import { EntryList, StatementList } from './lists';
import '../page.css';

function PoolDetails({ row, conditions }: ObjectDetails & { of: 'pool' }): React.ReactElement {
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

interface DetailsProps {
  /** Made with a focus. */
  assessment: Assessment;
  /** Shows the object's findings whole, for a page that has no list of its own. */
  withFindings?: boolean;
}

/** One operator, node or pool, in the drawer or on the console's own page for it. */
export function Details({ assessment, withFindings }: DetailsProps): React.ReactElement | null {
  const { details, now } = assessment;
  if (!details) return null;
  if (details.of === 'nothing') return <div>{details.reason}</div>;
  return (
    <NowContext.Provider value={now}>
      <div className="update-status-plugin-details" data-test="details">
        {withFindings ? <FindingList findings={details.findings} /> : <BlameLine blame={details.row.blame} />}
        {details.of === 'operator' && <OperatorDetails details={details} />}
        {details.of === 'node' && <NodeDetails details={details} />}
        {details.of === 'pool' && <PoolDetails {...details} />}
      </div>
    </NowContext.Provider>
  );
}
