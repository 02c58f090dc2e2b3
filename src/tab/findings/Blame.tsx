import * as React from 'react';
import type { Finding } from '../../findings/finding';
import { Status } from '../Status';

/** A finding's title, beside an object that it is about. */
export function Blame({ finding }: { finding: Finding | undefined }): React.ReactElement | null {
  return finding ? (
    <div>
      <Status tone={finding.severity === 'danger' ? 'danger' : 'warning'} text={finding.title} />
    </div>
  ) : null;
}
