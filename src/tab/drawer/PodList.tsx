import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { consolePath, logPath, previousLogPath } from '../../cluster/console-paths';
import type { Pod } from '../../cluster/objects';
import { sortedByName } from '../../cluster/ordering';
import { containersOf, hasPodFinished, isPodReady, podFault } from '../../cluster/pod-fault';
import { resourceOf } from '../../cluster/resource';
import type { Source } from '../../cluster/snapshot';
import { podFaultSentence } from '../../findings/advice/pods';
import { Status } from '../Status';
import { ClusterText } from '../text/ClusterText';
import { UrlLink } from '../text/links';
import { EntryList } from './EntryList';

const MAX_PODS = 100;

function PodEntry({
  pod,
  assessment: { update, now, t },
}: {
  pod: Pod;
  assessment: Assessment;
}): React.ReactElement {
  const resource = resourceOf('Pod', pod);
  const fault = podFault(pod, now, update.startedAt);
  const container = (fault?.container ?? containersOf(pod).at(-1))?.name;
  const isLeaving = pod.metadata.deletionTimestamp !== undefined;
  const otherwise = isLeaving ? t('Terminating') : t('Not ready');
  const isWell = isPodReady(pod) && !isLeaving;
  return (
    <div data-test="pod" data-name={resource.name}>
      <UrlLink url={consolePath(resource)}>{resource.name}</UrlLink>
      <div className="update-status-plugin-row">
        <Status tone={isWell ? 'done' : 'warning'} text={isWell ? t('Ready') : otherwise} />
        <span className="update-status-plugin-subtle">{resource.namespace}</span>
        {container && <UrlLink url={logPath(resource, container)}>{t('Log')}</UrlLink>}
        {container && fault?.type === 'crash-loop' && (
          <UrlLink url={previousLogPath(resource, container)}>{t('Previous log')}</UrlLink>
        )}
      </div>
      {fault && <ClusterText text={podFaultSentence(fault, t)} />}
    </div>
  );
}

interface PodListProps {
  title: string;
  pods: readonly Pod[];
  sources: readonly Source<Pod>[];
  assessment: Assessment;
}

/** Unready pods first. Finished ones, such as installers, say nothing about now. */
export function PodList({ title, pods, sources, assessment }: PodListProps): React.ReactElement {
  const running = sortedByName(pods.filter((pod) => !hasPodFinished(pod)));
  const entries = [...running.filter((pod) => !isPodReady(pod)), ...running.filter(isPodReady)].slice(
    0,
    MAX_PODS,
  );
  return (
    <EntryList title={title} testId="pods" entries={entries} from={{ kind: 'Pod', sources }}>
      {(pod) => <PodEntry pod={pod} assessment={assessment} />}
    </EntryList>
  );
}
