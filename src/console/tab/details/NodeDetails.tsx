import * as React from 'react';
import type { NodeStepId } from '../../../assessment/assess';
import type { Details } from '../../../assessment/details/details';
import { softwareParts } from '../../../assessment/wording';
import { consolePath, logPath } from '../../../cluster/console-paths';
import { nodeResource } from '../../../cluster/resource';
import type { Translate } from '../../../shared/text';
import { Facts } from '../Facts';
import { PhaseStatus } from '../Status';
import { Stepper, type StepProps } from '../Stepper';
import { SoftwareChange } from '../nodes/SoftwareChange';
import { Section } from '../sections';
import { Quote } from '../text/ClusterText';
import { ObjectLink, ResourceLinks, UrlLink } from '../text/links';
import { type Clock, useClock } from '../time';
import { useTranslate } from '../useTranslate';
import { LogTail } from './LogTail';
import { EntryList, PodList, StatementList } from './lists';

function nodeSteps({ steps, row }: Details & { of: 'node' }, clock: Clock, t: Translate): StepProps[] {
  const titles: Record<NodeStepId, string> = {
    cordon: t('Cordon'),
    drain: t('Drain'),
    apply: t('Apply files and OS'),
    reboot: t('Reboot'),
    uncordon: t('Uncordon'),
  };
  return steps.map(({ id, state, startedAt }) => {
    const began =
      startedAt === undefined
        ? t('start time unknown')
        : t('began {{time}}', { time: clock.near(startedAt) });
    const shown =
      state === 'failed' || (state === 'running' && row.blame?.severity === 'danger') ? 'stuck' : state;
    return { id, title: titles[id], state: shown, note: state === 'pending' ? undefined : began };
  });
}

export function NodeDetails({ details }: { details: Details & { of: 'node' } }): React.ReactElement {
  const t = useTranslate();
  const clock = useClock();
  const { row, pool, daemonLog, blockers, steps, software, pods, conditions, events } = details;
  const { phase, version, message, blame } = row;
  // The daemon's log explains every step but the drain. If the daemon itself fails, the list of pods shows its log.
  const showsDaemonLog =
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
      {phase === 'failed' && <Quote text={message} testId="reason" />}
      <div className="update-status-plugin-row" data-test="console-links">
        <UrlLink url={consolePath(nodeResource(row))}>{t('Node details')}</UrlLink>
        {daemonLog && (
          <UrlLink url={logPath(daemonLog.pod, daemonLog.container)}>
            {t('Machine config daemon log')}
          </UrlLink>
        )}
      </div>
      {daemonLog && showsDaemonLog && <LogTail log={daemonLog} />}
      {blockers && (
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
              {error && <Quote text={error} />}
            </>
          )}
        </EntryList>
      )}
      {steps.length > 0 && (
        <Section level="h3" title={t('OS update')}>
          <Stepper
            isVertical
            label={t("Steps of the node's update")}
            testId="node-steps"
            steps={nodeSteps(details, clock, t)}
          />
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
