import * as React from 'react';
import type { Entries } from '../../../assessment/details/entries';
import type { PodEntry } from '../../../assessment/details/pod-entries';
import { consolePath, logPath, previousLogPath } from '../../../cluster/console-paths';
import { Status } from '../Status';
import { ClusterText } from '../text/ClusterText';
import { UrlLink } from '../text/links';
import { useTranslate } from '../useTranslate';
import { EntryList } from './EntryList';
import { LogTail } from './LogTail';

function Pod({ pod: { resource, state, fault, log, isLogTelling } }: { pod: PodEntry }): React.ReactElement {
  const t = useTranslate();
  const states = { ready: t('Ready'), 'not-ready': t('Not ready'), terminating: t('Terminating') };
  return (
    <div data-test="pod" data-name={resource.name}>
      <UrlLink url={consolePath(resource)}>{resource.name}</UrlLink>
      <div className="update-status-plugin-row">
        <Status tone={state === 'ready' ? 'done' : 'warning'} text={states[state]} />
        <span className="update-status-plugin-subtle">{resource.namespace}</span>
        {log && <UrlLink url={logPath(resource, log.container)}>{t('Log')}</UrlLink>}
        {log?.previous && (
          <UrlLink url={previousLogPath(resource, log.container)}>{t('Previous log')}</UrlLink>
        )}
      </div>
      {fault && <ClusterText text={fault} />}
      {log && isLogTelling && <LogTail log={log} />}
    </div>
  );
}

export function PodList({ pods }: { pods: Entries<PodEntry> }): React.ReactElement {
  const t = useTranslate();
  return (
    <EntryList title={t('Pods')} testId="pods" {...pods}>
      {(pod) => <Pod key={pod.resource.name} pod={pod} />}
    </EntryList>
  );
}
