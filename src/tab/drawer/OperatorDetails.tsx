import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { conditionsOf } from '../../cluster/conditions';
import { consolePath, podsPath } from '../../cluster/console-paths';
import { API_RESOURCES } from '../../cluster/kinds';
import type { ClusterOperator } from '../../cluster/objects';
import { podsIn, warningsIn } from '../../cluster/queries';
import { operatorResource } from '../../cluster/resource';
import { read } from '../../cluster/snapshot';
import { readOperatorDetails } from '../../evidence/focus';
import { workloadNamespaces } from '../../evidence/operators';
import { stateLabels } from '../../report/labels';
import type { OperatorStatus } from '../../update/operators';
import { Facts } from '../Facts';
import { Blame } from '../findings/Blame';
import { blameOf } from '../findings/blame-of';
import { HealthStatus } from '../HealthStatus';
import { STATE_TONES, Status } from '../Status';
import { UrlLink } from '../text/links';
import { ConditionList } from './ConditionList';
import { EntryList } from './EntryList';
import { EventList } from './EventList';
import { PodList } from './PodList';

type Related = NonNullable<NonNullable<ClusterOperator['status']>['relatedObjects']>[number];

/** A related object names its resource but not its kind or version, so only those that we know get a link. */
function relatedPath({ group = '', resource, namespace, name }: Related): string | undefined {
  const known = Object.entries(API_RESOURCES).find(
    ([, api]) => api.group === group && api.plural === resource,
  )?.[0];
  const kind = resource === 'namespaces' ? 'Namespace' : known;
  return kind && name ? consolePath({ kind, name, namespace }) : undefined;
}

export function OperatorDetails({
  status,
  assessment,
}: {
  status: OperatorStatus;
  assessment: Assessment;
}): React.ReactElement {
  const { snapshot, findings, t } = assessment;
  const { name, operator, state, health, level, home } = status;
  const blame = blameOf(findings, 'ClusterOperator').get(name);
  const namespaces = workloadNamespaces(status);
  return (
    <>
      <Blame finding={blame} />
      <Facts
        inRow
        facts={[
          [t('State'), <Status key="state" tone={STATE_TONES[state]} text={stateLabels(t)[state]} />],
          [t('Health'), <HealthStatus key="health" health={health} isBlamed={blame !== undefined} />],
          [t('Version'), status.version],
          [t('Run level'), home ? String(level) : t('{{level}} (assumed)', { level })],
        ]}
      />
      <div className="update-status-plugin-row" data-test="console-links">
        <UrlLink url={consolePath(operatorResource(status))}>{t('ClusterOperator details')}</UrlLink>
        {namespaces.map((namespace) => (
          <UrlLink key={namespace} url={podsPath(namespace)}>
            {t('Pods in {{namespace}}', { namespace })}
          </UrlLink>
        ))}
      </div>
      <PodList
        title={t('Pods')}
        pods={readOperatorDetails(status, assessment).facts.pods}
        sources={namespaces.map((namespace) => read(snapshot, podsIn(namespace)))}
        assessment={assessment}
      />
      <ConditionList conditions={conditionsOf(operator)} assessment={assessment} />
      <EventList
        title={t('Recent warnings')}
        sources={namespaces.map((namespace) => read(snapshot, warningsIn(namespace)))}
        assessment={assessment}
      />
      <EntryList title={t('Versions')} testId="versions" entries={operator.status?.versions ?? []}>
        {(entry) => (
          <>
            <span className="update-status-plugin-subtle">{entry.name}</span> {entry.version}
          </>
        )}
      </EntryList>
      <EntryList
        title={t('Related objects')}
        testId="related-objects"
        entries={operator.status?.relatedObjects ?? []}
      >
        {(related) => (
          <>
            <span className="update-status-plugin-subtle">
              {[related.resource, related.group].filter(Boolean).join('.')}
            </span>{' '}
            <UrlLink url={relatedPath(related)}>
              {[related.namespace, related.name].filter(Boolean).join('/')}
            </UrlLink>
          </>
        )}
      </EntryList>
    </>
  );
}
