import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { conditionsOf } from '../../cluster/conditions';
import { consolePath } from '../../cluster/console-paths';
import { eventsOfNode, podsOn } from '../../cluster/queries';
import { nodeResource, poolResource } from '../../cluster/resource';
import { read } from '../../cluster/snapshot';
import { readDaemonLog } from '../../findings/advice/nodes';
import { phaseLabels } from '../../report/labels';
import { isDraining } from '../../update/draining';
import type { NodeStatus } from '../../update/nodes';
import { Facts } from '../Facts';
import { Blame } from '../findings/Blame';
import { blameOf } from '../findings/blame-of';
import { Section } from '../Section';
import { PHASE_TONES, Status } from '../Status';
import { ClusterText } from '../text/ClusterText';
import { UrlLink } from '../text/links';
import { ConditionList } from './ConditionList';
import { DrainBlockers } from './DrainBlockers';
import { EventList } from './EventList';
import { NodeSoftware } from './NodeSoftware';
import { NodeStepper } from './NodeStepper';
import { PodList } from './PodList';

export function NodeDetails({
  node,
  assessment,
}: {
  node: NodeStatus;
  assessment: Assessment;
}): React.ReactElement {
  const { update, snapshot, findings, t } = assessment;
  const { name, phase, pool, config } = node;
  const blame = blameOf(findings, 'Node').get(name);
  const pods = read(snapshot, podsOn(name));
  const daemonLog = readDaemonLog(node, assessment).url;
  const hasSteps = update.stage !== 'none' && phase !== 'unmanaged' && phase !== 'unknown';
  return (
    <>
      <Blame finding={blame} />
      <Facts
        inRow
        facts={[
          [t('Phase'), <Status key="phase" tone={PHASE_TONES[phase]} text={phaseLabels(t)[phase]} />],
          [
            t('Pool'),
            pool && (
              <UrlLink key="pool" url={consolePath(poolResource({ name: pool }))}>
                {pool}
              </UrlLink>
            ),
          ],
          [t('Version'), phase !== 'unmanaged' && (node.version ?? t('Unknown'))],
        ]}
      />
      {phase === 'failed' && (
        <div className="update-status-plugin-quote" data-test="reason">
          <ClusterText text={config.reason} />
        </div>
      )}
      <div className="update-status-plugin-row" data-test="console-links">
        <UrlLink url={consolePath(nodeResource(node))}>{t('Node details')}</UrlLink>
        {daemonLog && <UrlLink url={daemonLog}>{t('Machine config daemon log')}</UrlLink>}
      </div>
      {isDraining(node) && <DrainBlockers node={node} assessment={assessment} />}
      {hasSteps && (
        <Section level="h3" title={t('OS update')}>
          <NodeStepper node={node} isStuck={blame?.severity === 'danger'} assessment={assessment} />
        </Section>
      )}
      <Section level="h3" title={t('Software')}>
        <NodeSoftware node={node} assessment={assessment} />
      </Section>
      <PodList title={t('Pods')} pods={pods.items} sources={[pods]} assessment={assessment} />
      <ConditionList conditions={conditionsOf(node.node)} assessment={assessment} />
      <EventList
        title={t('Recent events')}
        sources={[read(snapshot, eventsOfNode(name))]}
        assessment={assessment}
      />
    </>
  );
}
