import * as React from 'react';
import type { ShownFinding } from '../../../assessment/shown-finding';
import { resourceKey } from '../../../cluster/resource';
import { useFirst } from '../text/More';
import { FindingAlert } from './FindingAlert';

const FINDINGS_SHOWN = 3;

/** Stable while a finding lasts, so that what the admin has unfolded stays so. */
function keysOf(findings: readonly ShownFinding[]): string[] {
  const keys = findings.map(({ rule, resources: [first] }) => `${rule}/${first ? resourceKey(first) : ''}`);
  return keys.map((key, index) => (keys.indexOf(key) === index ? key : `${key}/${index}`));
}

interface FindingListProps {
  findings: readonly ShownFinding[];
  /** Shows the first one whole, even if it is only a note. */
  isFirstOpen?: boolean;
}

export function FindingList({ findings, isFirstOpen = false }: FindingListProps): React.ReactElement | null {
  const [shown, toggle] = useFirst(findings, FINDINGS_SHOWN);
  if (findings.length === 0) return null;
  const keys = keysOf(shown);
  return (
    <div className="update-status-plugin-stack update-status-plugin-stack--tight">
      {shown.map((finding, index) => (
        <FindingAlert key={keys[index]} finding={finding} isOpen={isFirstOpen && index === 0} />
      ))}
      {toggle && <div>{toggle}</div>}
    </div>
  );
}
