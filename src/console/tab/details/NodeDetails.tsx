import * as React from 'react';
import type { Details } from '../../../assessment/details/details';
import { softwareParts } from '../../../assessment/wording';
import { consolePath, logPath } from '../../../cluster/console-paths';
import { nodeResource } from '../../../cluster/resource';
import { Facts } from '../Facts';
import { Section } from '../Section';
import { PhaseStatus } from '../nodes/PhaseStatus';
import { SoftwareChange } from '../nodes/SoftwareChange';
import { ClusterText } from '../text/ClusterText';
import { ObjectLink, UrlLink } from '../text/links';
import { useTranslate } from '../useTranslate';
import { DrainBlockers } from './DrainBlockers';
import { LogTail } from './LogTail';
import { NodeStepper } from './NodeStepper';
import { PodList } from './PodList';
import { StatementList } from './StatementList';

export function NodeDetails({ details }: { details: Details & { of: 'node' } }): React.ReactElement {
  const t = useTranslate();
  const { row, pool, daemonLog, blockers, steps, software, pods, conditions, events } = details;
  const { phase, version, message, blame } = row;
  // The controller drains, and the daemon does the rest. A daemon that itself fails has its log among the pods.
  const isDaemonTelling =
    blame &&
    !blockers &&
    !pods.items.some(({ resource, isLogTelling }) => isLogTelling && resource.name === daemonLog?.pod.name);
  return (
    <>
      <Facts
        inRow
        facts={[
          [t('Phase'), <PhaseStatus key="phase" row={row} />],
          [pool?.kind ?? '', pool && <ObjectLink key="pool" resource={pool} />],
          [t('Version'), phase !== 'unmanaged' && (version ?? t('Unknown'))],
        ]}
      />
      {phase === 'failed' && (
        <div className="update-status-plugin-quote" data-test="reason">
          <ClusterText text={message} />
        </div>
      )}
      <div className="update-status-plugin-row" data-test="console-links">
        <UrlLink url={consolePath(nodeResource(row))}>{t('Node details')}</UrlLink>
        {daemonLog && (
          <UrlLink url={logPath(daemonLog.pod, daemonLog.container)}>
            {t('Machine config daemon log')}
          </UrlLink>
        )}
      </div>
      {daemonLog && isDaemonTelling && <LogTail log={daemonLog} />}
      {blockers && <DrainBlockers blockers={blockers} />}
      {steps.length > 0 && (
        <Section level="h3" title={t('OS update')}>
          <NodeStepper steps={steps} isStuck={blame?.severity === 'danger'} />
        </Section>
      )}
      <Section level="h3" title={t('Software')}>
        {software ? (
          <SoftwareChange {...software} />
        ) : (
          <Facts facts={softwareParts(t).map(([title, valueOf]) => [title, valueOf(row.software)])} />
        )}
      </Section>
      <PodList pods={pods} />
      <StatementList title={t('Conditions')} testId="conditions" items={conditions} />
      <StatementList title={t('Recent events')} testId="events" {...events} />
    </>
  );
}
