import { PageSection, Title } from '@patternfly/react-core';
import * as React from 'react';
import { Link } from 'react-router-dom-v5-compat';
import type { Focus } from '../../assessment/needed-queries';
import { TAB_PATH } from '../../shared/tab-path';
import { ClusterWatch } from '../../watch/ClusterWatch';
import type { ClusterView } from '../../watch/cluster-tracker';
import { Details } from '../tab/details/Details';
import { MissingSources, OutageAlert, ReadingSpinner, SectionBoundary } from '../tab/notices';
import { useAssessment } from '../tab/useAssessment';
import { useKeptFocus } from '../tab/useKeptFocus';
import { useTranslate } from '../tab/useTranslate';

const FOCUS_KEYS: Partial<Record<string, keyof Focus>> = {
  ClusterOperator: 'operator',
  MachineConfigPool: 'pool',
  Node: 'node',
};

function Content({ cluster, focus }: { cluster: ClusterView; focus: Focus }): React.ReactElement {
  const t = useTranslate();
  const assessment = useAssessment(cluster, focus);
  const root = useKeptFocus();
  const { outage } = cluster;
  return (
    <div ref={root} className="update-status-plugin-stack" data-test="details-tab">
      {outage && <OutageAlert outage={outage} assessment={assessment} />}
      {!assessment && !outage && <ReadingSpinner />}
      {assessment && (
        <>
          <div className="update-status-plugin-row">
            <Title headingLevel="h2" size="lg" className="update-status-plugin-text">
              {assessment.headline}
            </Title>
            <Link to={TAB_PATH}>{t('View update status')}</Link>
          </div>
          <MissingSources missing={assessment.missingSources} />
          <Details assessment={assessment} withFindings />
        </>
      )}
    </div>
  );
}

interface DetailsTabProps {
  /** Empty while the console loads it. */
  obj?: { kind?: string; metadata?: { name?: string } } | null;
}

/** The Update tab on the console's page for a cluster Operator, a node or a MachineConfigPool. */
export function DetailsTab({ obj }: DetailsTabProps): React.ReactElement | null {
  const key = FOCUS_KEYS[obj?.kind ?? ''];
  if (!key) return null;
  const focus = { [key]: obj?.metadata?.name };
  return (
    <PageSection hasBodyWrapper={false}>
      <ClusterWatch focus={focus}>
        {(cluster) => (
          <SectionBoundary input={cluster.snapshot}>
            <Content cluster={cluster} focus={focus} />
          </SectionBoundary>
        )}
      </ClusterWatch>
    </PageSection>
  );
}
