import { Bullseye, PageSection, Spinner } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../assessment/assess';
import { verdictSentence } from '../assessment/summary';
import type { Focus } from '../evidence/needed-queries';
import type { ClusterView } from '../watch/ClusterWatch';
import { DetailsDrawer } from './drawer/DetailsDrawer';
import { FindingList } from './findings/FindingList';
import { ReadinessSection } from './findings/ReadinessSection';
import { HistorySection } from './history/HistorySection';
import { MissingSources } from './MissingSources';
import { NodesSection } from './nodes/NodesSection';
import { OperatorsSection } from './OperatorsSection';
import { OutageAlert, outageTitle } from './OutageAlert';
import { SectionBoundary } from './SectionBoundary';
import { Summary } from './summary/Summary';
import { useAssessment } from './useAssessment';
import { useTranslate } from './useTranslate';

const Sections = React.memo(function Sections({
  assessment,
  stale,
}: {
  assessment: Assessment;
  stale: boolean;
}): React.ReactElement {
  const sections = {
    summary: <Summary assessment={assessment} stale={stale} />,
    sources: <MissingSources assessment={assessment} />,
    findings: <FindingList findings={assessment.findings} assessment={assessment} />,
    readiness: <ReadinessSection assessment={assessment} />,
    operators: <OperatorsSection assessment={assessment} />,
    nodes: <NodesSection assessment={assessment} />,
    history: <HistorySection assessment={assessment} />,
  };
  return (
    <>
      {Object.entries(sections).map(([key, section]) => (
        <SectionBoundary key={key} input={assessment}>
          {section}
        </SectionBoundary>
      ))}
    </>
  );
});

interface PageProps {
  cluster: ClusterView;
  focus: Focus;
}

function AssessedPage({ cluster, focus }: PageProps): React.ReactElement {
  const t = useTranslate();
  const assessment = useAssessment(cluster);
  const { outage } = cluster;
  return (
    <div className="update-status-plugin-page" tabIndex={-1} data-test="update-status">
      <div className="update-status-plugin-page__content">
        {/* Holds nothing that ticks, so a screen reader hears each change of verdict once. */}
        <div role="status" className="update-status-plugin-hidden" data-test="announcement">
          {outage ? outageTitle(outage, t) : assessment && verdictSentence(assessment)}
        </div>
        {outage && <OutageAlert outage={outage} assessment={assessment} />}
        {assessment && <Sections assessment={assessment} stale={outage !== null} />}
        {!assessment && !outage && (
          <Bullseye>
            <Spinner aria-label={t('Reading the cluster')} aria-valuetext={t('Reading the cluster')} />
          </Bullseye>
        )}
      </div>
      {assessment && <DetailsDrawer assessment={assessment} focus={focus} />}
    </div>
  );
}

export function Page(props: PageProps): React.ReactElement {
  return (
    <PageSection hasBodyWrapper={false}>
      <SectionBoundary input={props.cluster.snapshot}>
        <AssessedPage {...props} />
      </SectionBoundary>
    </PageSection>
  );
}
