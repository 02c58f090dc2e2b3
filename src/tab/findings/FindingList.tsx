import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { resourceKey } from '../../cluster/resource';
import type { Finding } from '../../findings/finding';
import { useFirst } from '../text/More';
import { FindingAlert } from './FindingAlert';

const FINDINGS_SHOWN = 3;

/** Stable while a finding lasts, so that what the admin has unfolded stays so. */
function keysOf(findings: readonly Finding[]): string[] {
  const keys = findings.map(({ rule, resources: [first] }) => `${rule}/${first ? resourceKey(first) : ''}`);
  return keys.map((key, index) => (keys.indexOf(key) === index ? key : `${key}/${String(index)}`));
}

export function FindingList({
  findings,
  assessment,
}: {
  findings: readonly Finding[];
  assessment: Assessment;
}): React.ReactElement | null {
  const [shown, toggle] = useFirst(findings, FINDINGS_SHOWN);
  if (findings.length === 0) return null;
  const keys = keysOf(shown);
  // Before a release is accepted, or while all that is left is paused, the first note is the whole story.
  const isLeadNote = assessment.update.stage === 'release' || assessment.verdict === 'paused';
  return (
    <div className="update-status-plugin-stack update-status-plugin-stack--tight">
      {shown.map((finding, index) => (
        <FindingAlert
          key={keys[index]}
          finding={finding}
          assessment={assessment}
          isOpen={isLeadNote && index === 0}
        />
      ))}
      {toggle && <div>{toggle}</div>}
    </div>
  );
}
