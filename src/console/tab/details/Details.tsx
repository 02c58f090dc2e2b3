import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { Details as ObjectDetails } from '../../../assessment/details/details';
import { consolePath, podsPath } from '../../../cluster/console-paths';
import { operatorResource } from '../../../cluster/resource';
import { Facts } from '../Facts';
import { BlameLine, HealthStatus, PhaseStatus, StateStatus } from '../Status';
import { FindingList } from '../findings/Findings';
import { Pool } from '../nodes/Pool';
import { DrawerLink, UrlLink } from '../text/links';
import { Age, NowContext } from '../time';
import { useTranslate } from '../useTranslate';
import { NodeDetails } from './NodeDetails';
import { EntryList, PodList, StatementList } from './lists';
import '../page.css';

function OperatorDetails({ details }: { details: ObjectDetails & { of: 'operator' } }): React.ReactElement {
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

function PoolDetails({ row, conditions }: ObjectDetails & { of: 'pool' }): React.ReactElement {
  const t = useTranslate();
  return (
    <>
      <Pool pool={row} isWhole />
      <EntryList
        title={t('Nodes in progress')}

        items={row.nodes.filter(({ isInFlight }) => isInFlight)}
      >
        {(node) => (
          <div className="update-status-plugin-row">
            <DrawerLink to="node" name={node.name} />
            <PhaseStatus row={node} />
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
        {withFindings ? <FindingList findings={details.findings} /> : <BlameLine blame={details.row.blame} />}
        {details.of === 'operator' && <OperatorDetails details={details} />}
        {details.of === 'node' && <NodeDetails details={details} />}
        {details.of === 'pool' && <PoolDetails {...details} />}
      </div>
    </NowContext.Provider>
  );
}
