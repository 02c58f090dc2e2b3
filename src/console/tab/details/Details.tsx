import * as React from 'react';
import type { Assessment, NodeStepId } from '../../../assessment/assess';
import type { Details as ObjectDetails } from '../../../assessment/details/details';
import { softwareParts } from '../../../assessment/wording';
import { consolePath, logPath, podsPath } from '../../../cluster/console-paths';
import { nodeResource, operatorResource } from '../../../cluster/resource';
import type { Translate } from '../../../shared/text';
import { FindingLine, healthLook, phaseLook, stateLook, Status } from '../Status';
import { Stepper, type StepProps } from '../Stepper';
import { FindingList } from '../findings/Findings';
import { Pool } from '../nodes/Pool';
import { SoftwareChange } from '../nodes/SoftwareChange';
import { Facts, Section } from '../sections';
import { Quote } from '../text/ClusterText';
import { DrawerLink, labelled, ObjectLink, ResourceLinks, UrlLink } from '../text/links';
import { Age, type Clock, NowContext, useClock } from '../time';
import { useTranslate } from '../useTranslate';
import { EntryList, LogTail, PodList, StatementList } from './lists';
import '../page.css';

function nodeSteps({ steps, row }: ObjectDetails & { of: 'node' }, clock: Clock, t: Translate): StepProps[] {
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
      state === 'failed' || (state === 'running' && row.mark?.severity === 'danger') ? 'stuck' : state;
    return { id, title: titles[id], state: shown, note: state === 'pending' ? undefined : began };
  });
}

function NodeDetails({ details }: { details: ObjectDetails & { of: 'node' } }): React.ReactElement {
  const t = useTranslate();
  const clock = useClock();
  const { row, ahead, pool, daemonLog, blockers, steps, software, pods, conditions, events } = details;
  const { phase, version, message, mark } = row;
  // The daemon's log explains every step but the drain. If the daemon itself fails, the list of pods shows its log.
  const showsDaemonLog =
    mark &&
    !blockers &&
    !pods.items.some(({ resource, isLogTelling }) => isLogTelling && resource.name === daemonLog?.pod.name);
  return (
    <>
      <Facts
        inRow
        facts={[
          // "Done" is about the last update, and would read as an answer to what is found about the next.
          [
            t('Phase'),
            (phase !== 'done' || ahead.length === 0) && <Status key="phase" {...phaseLook(row, t)} />,
          ],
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

function OperatorDetails({ details }: { details: ObjectDetails & { of: 'operator' } }): React.ReactElement {
  const t = useTranslate();
  const { row, runLevel, namespaces, pods, conditions, warnings, versions, related } = details;
  return (
    <>
      <Facts
        inRow
        facts={[
          [t('State'), <Status key="state" {...stateLook(row, t)} />],
          [t('Health'), <Status key="health" {...healthLook(row, t)} />],
          [t('Version'), row.version],
          [t('Run level'), runLevel],
        ]}
      />
      <div className="update-status-plugin-row" data-test="console-links">
        <UrlLink url={consolePath(operatorResource(row))}>{t('ClusterOperator details')}</UrlLink>
        {namespaces.map((namespace) => (
          <UrlLink key={namespace} url={podsPath(namespace)}>
            {t('Pods in {{namespace}}', { namespace })}
          </UrlLink>
        ))}
      </div>
      <PodList pods={pods} />
      <StatementList title={t('Conditions')} testId="conditions" items={conditions} />
      <StatementList title={t('Recent warnings')} testId="events" {...warnings} />
      <EntryList title={t('Versions')} testId="versions" items={versions}>
        {({ name, version }) => labelled(name, version)}
      </EntryList>
      <EntryList title={t('Related objects')} testId="related-objects" items={related}>
        {({ type, name, path }) => labelled(type, <UrlLink url={path}>{name}</UrlLink>)}
      </EntryList>
    </>
  );
}

function PoolDetails({ row, conditions }: ObjectDetails & { of: 'pool' }): React.ReactElement {
  const t = useTranslate();
  return (
    <>
      <Pool pool={row} isWhole />
      <EntryList title={t('Nodes in progress')} items={row.nodes.filter(({ isInFlight }) => isInFlight)}>
        {(node) => (
          <div className="update-status-plugin-row">
            <DrawerLink to="node" name={node.name} />
            <Status {...phaseLook(node, t)} />
            <Age since={node.since} />
          </div>
        )}
      </EntryList>
      <StatementList title={t('Conditions')} testId="conditions" items={conditions} />
    </>
  );
}

interface DetailsProps {
  /** Made with a focus. */
  assessment: Assessment;
  /** Shows the object's findings whole, for a page that has no list of its own. */
  withFindings?: boolean;
}

/** One operator, node or pool, in the drawer or on the console's own page for it. */
export function Details({ assessment, withFindings }: DetailsProps): React.ReactElement | null {
  const { details, now } = assessment;
  if (!details) return null;
  if (details.of === 'nothing') return <div>{details.reason}</div>;
  return (
    <NowContext.Provider value={now}>
      <div className="update-status-plugin-stack update-status-plugin-details" data-test="details">
        {withFindings ? <FindingList findings={details.findings} /> : <FindingLine mark={details.row.mark} />}
        {details.of !== 'pool' && <FindingList findings={details.ahead} />}
        {details.of === 'operator' && <OperatorDetails details={details} />}
        {details.of === 'node' && <NodeDetails details={details} />}
        {details.of === 'pool' && <PoolDetails {...details} />}
      </div>
    </NowContext.Provider>
  );
}
