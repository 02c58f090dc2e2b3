import * as React from 'react';
import type { Details } from '../../../assessment/details/details';
import { consolePath, podsPath } from '../../../cluster/console-paths';
import { operatorResource } from '../../../cluster/resource';
import { Facts } from '../Facts';
import { HealthStatus, StateStatus } from '../operators/OperatorStatus';
import { UrlLink } from '../text/links';
import { useTranslate } from '../useTranslate';
import { EntryList, PodList, StatementList } from './lists';

export function OperatorDetails({ details }: { details: Details & { of: 'operator' } }): React.ReactElement {
  const t = useTranslate();
  const { row, runLevel, namespaces, pods, conditions, warnings, versions, related } = details;
  return (
    <>
      <Facts
        inRow
        facts={[
          [t('State'), <StateStatus key="state" row={row} />],
          [t('Health'), <HealthStatus key="health" row={row} />],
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
        {({ name, version }) => (
          <>
            <span className="update-status-plugin-subtle">{name}</span> {version}
          </>
        )}
      </EntryList>
      <EntryList title={t('Related objects')} testId="related-objects" items={related}>
        {({ type, name, path }) => (
          <>
            <span className="update-status-plugin-subtle">{type}</span> <UrlLink url={path}>{name}</UrlLink>
          </>
        )}
      </EntryList>
    </>
  );
}
