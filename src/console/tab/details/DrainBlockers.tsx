import * as React from 'react';
import type { Entries } from '../../../assessment/details/entries';
import type { HeldPod } from '../../../assessment/details/node-details';
import { ClusterText } from '../text/ClusterText';
import { ResourceLinks } from '../text/links';
import { useTranslate } from '../useTranslate';
import { EntryList } from './EntryList';

export function DrainBlockers({ blockers }: { blockers: Entries<HeldPod> }): React.ReactElement {
  const t = useTranslate();
  return (
    <EntryList
      title={t('What the drain waits for')}
      testId="blockers"
      emptyText={t('No pod is seen to block it.')}
      {...blockers}
    >
      {({ reason, resources, error }) => (
        <>
          <div>{reason}</div>
          <ResourceLinks resources={resources} />
          {error && (
            <div className="update-status-plugin-quote">
              <ClusterText text={error} />
            </div>
          )}
        </>
      )}
    </EntryList>
  );
}
