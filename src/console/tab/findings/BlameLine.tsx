import * as React from 'react';
import type { Blame } from '../../../assessment/blame';
import { Status } from '../Status';

/** A finding's title, beside an object that it is about. */
export function BlameLine({ blame }: { blame: Blame | undefined }): React.ReactElement | null {
  return blame ? (
    <div data-test="blame">
      <Status tone={blame.severity} text={blame.title} />
    </div>
  ) : null;
}
