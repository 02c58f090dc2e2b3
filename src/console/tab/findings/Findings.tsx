import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { ShownFinding } from '../../../assessment/shown-finding';
import { resourceKey } from '../../../cluster/resource';
import { useFirst } from '../buttons';
import { Section } from '../sections';
import { useTranslate } from '../useTranslate';
import { FindingAlert } from './FindingAlert';

const FINDINGS_SHOWN = 3;

/** A key stays the same while its finding lasts, so that an opened finding stays open. */
function findingKeys(findings: readonly ShownFinding[]): string[] {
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
  const keys = findingKeys(shown);
  return (
    <div className="update-status-plugin-stack update-status-plugin-stack--tight">
      {shown.map((finding, index) => (
        <FindingAlert key={keys[index]} finding={finding} isOpen={isFirstOpen && index === 0} />
      ))}
      {toggle && <div>{toggle}</div>}
    </div>
  );
}

export function Findings({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const t = useTranslate();
  const { findings, stage, verdict } = assessment;
  if (findings.length === 0) return null;
  const ahead = findings.filter(({ isAhead }) => isAhead);
  // In these states the first finding explains the verdict, so it is open even if it is only a note.
  const isFirstOpen = stage === 'release' || verdict === 'paused' || verdict === 'unknown';
  return (
    <div className="update-status-plugin-stack" data-test="findings">
      <FindingList findings={findings.filter(({ isAhead }) => !isAhead)} isFirstOpen={isFirstOpen} />
      {ahead.length > 0 && (
        <Section title={t('Problems expected later in this update')} testId="ahead">
          <FindingList findings={ahead} />
        </Section>
      )}
    </div>
  );
}
