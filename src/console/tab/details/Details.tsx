import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { BlameLine } from '../findings/BlameLine';
import { FindingList } from '../findings/FindingList';
import { NowContext } from '../now-context';
import { NodeDetails } from './NodeDetails';
import { OperatorDetails } from './OperatorDetails';
import { PoolDetails } from './PoolDetails';
import '../page.css';

interface DetailsProps {
  /** Made with a focus. */
  assessment: Assessment;
  /** Shows the object's findings whole, for a page that has no list of its own. */
  withFindings?: boolean;
}

/** One operator, node or pool, in the drawer or on the console's own page for it. */
export function Details({
  assessment: { details, now },
  withFindings,
}: DetailsProps): React.ReactElement | null {
  if (!details) return null;
  if (details.of === 'nothing') return <div>{details.reason}</div>;
  return (
    <NowContext.Provider value={now}>
      <div className="update-status-plugin-details" data-test="details">
        {withFindings ? <FindingList findings={details.findings} /> : <BlameLine blame={details.row.blame} />}
        {details.of === 'operator' && <OperatorDetails details={details} />}
        {details.of === 'node' && <NodeDetails details={details} />}
        {details.of === 'pool' && <PoolDetails details={details} />}
      </div>
    </NowContext.Provider>
  );
}
