import { Bullseye, PageSection } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { ClusterWatch } from '../../watch/ClusterWatch';
import type { ClusterView } from '../../watch/cluster-tracker';
import { DetailsDrawer } from './details/DetailsDrawer';
import { Findings } from './findings/Findings';
import { LastUpdate, PastUpdates } from './history/PastUpdates';
import { NodesSection } from './nodes/NodesSection';
import { MissingSources, OutageAlert, outageTitle, ReadingSpinner, SectionBoundary } from './notices';
import { useBrowserTab } from './notify/useBrowserTab';
import { NowSection } from './now/NowSection';
import { OperatorsSection } from './operators/OperatorsSection';
import { Preflight } from './preflight/Preflight';
import { Summary } from './summary/Summary';
import { NowContext } from './time';
import { TimelineSection } from './timeline/Timeline';
import { useAssessment, type ViewProps } from './useAssessment';
import { useTranslate } from './useTranslate';
import { useViewState } from './useViewState';
import './page.css';

const Sections = React.memo(function Sections({ assessment, cluster }: ViewProps): React.ReactElement {
  const { missingSources, findings, activity, lastUpdate, nextUpdate, stage } = assessment;
  const guarded = (section: React.ReactNode): React.ReactElement => (
    <SectionBoundary input={assessment}>{section}</SectionBoundary>
  );
  // A whole finding is tall, so Now goes beside it and stays on the first screen.
  const isSplit = activity && findings.some(({ severity, isAhead }) => severity !== 'info' && !isAhead);
  return (
    <>
      {guarded(<Summary assessment={assessment} cluster={cluster} />)}
      {guarded(<MissingSources missing={missingSources} />)}
      <div className={isSplit ? 'update-status-plugin-split' : 'update-status-plugin-unsplit'}>
        {guarded(<Findings assessment={assessment} />)}
        {guarded(activity && <NowSection activity={activity} />)}
      </div>
      {guarded(<TimelineSection assessment={assessment} />)}
      {guarded(lastUpdate && (stage === 'none' || lastUpdate.isRecent) && <LastUpdate record={lastUpdate} />)}
      {guarded(nextUpdate && <Preflight assessment={assessment} nextUpdate={nextUpdate} />)}
      <div>
        {guarded(<OperatorsSection assessment={assessment} />)}
        {guarded(<NodesSection assessment={assessment} />)}
        {guarded(<PastUpdates assessment={assessment} />)}
      </div>
    </>
  );
});

/** The last settled headline. It has no times in it, so a screen reader announces each change of verdict once. */
function useAnnouncement(assessment: Assessment | undefined): string | undefined {
  const [said, setSaid] = React.useState<string>();
  if (assessment && !assessment.isReading && assessment.headline !== said) setSaid(assessment.headline);
  return said;
}

function AssessedPage({ cluster }: { cluster: ClusterView }): React.ReactElement {
  const t = useTranslate();
  const assessment = useAssessment(cluster, {});
  const announcement = useAnnouncement(assessment);
  const { outage } = cluster;
  useBrowserTab(assessment, outage !== null);
  return (
    <NowContext.Provider value={assessment?.now ?? 0}>
      <div className="update-status-plugin-page" tabIndex={-1} data-test="update-status">
        <div className="update-status-plugin-stack update-status-plugin-page__content">
          <div role="status" className="pf-v6-screen-reader" data-test="announcement">
            {outage ? outageTitle(outage, t) : announcement}
          </div>
          {outage && <OutageAlert outage={outage} assessment={assessment} />}
          {assessment && <Sections assessment={assessment} cluster={cluster} />}
          {!assessment && !outage && (
            <Bullseye>
              <ReadingSpinner />
            </Bullseye>
          )}
        </div>
        <SectionBoundary input={assessment}>
          <DetailsDrawer cluster={cluster} />
        </SectionBoundary>
      </div>
    </NowContext.Provider>
  );
}

export function Page({ cluster }: { cluster: ClusterView }): React.ReactElement {
  return (
    <PageSection hasBodyWrapper={false}>
      <SectionBoundary input={cluster.snapshot}>
        <AssessedPage cluster={cluster} />
      </SectionBoundary>
    </PageSection>
  );
}

export default function UpdateStatusTab(): React.ReactElement {
  const { focus } = useViewState();
  return <ClusterWatch focus={focus}>{(cluster) => <Page cluster={cluster} />}</ClusterWatch>;
}
