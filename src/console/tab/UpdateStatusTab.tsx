import { PageSection } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import type { ClusterView } from '../../watch/cluster-tracker';
import { ClusterWatch } from '../../watch/ClusterWatch';
import { BaselineSection } from './baseline/BaselineSection';
import { BaselineProvider } from './baseline/kept-baseline';
import { DetailsDrawer } from './details/DetailsDrawer';
import { Findings } from './findings/Findings';
import { LastUpdate, PastUpdates } from './history/PastUpdates';
import { PausedRecord } from './history/RecordEnd';
import { NodesSection } from './nodes/NodesSection';
import { MissingSources, OutageAlert, outageTitle, ReadingSpinner, SectionBoundary } from './notices';
import { useBrowserTab } from './notify/useBrowserTab';
import { useNotifications } from './notify/useNotifications';
import { NowSection } from './now/NowSection';
import { OperatorsSection } from './operators/OperatorsSection';
import { Preflight } from './preflight/Preflight';
import { Summary } from './summary/Summary';
import { NowContext } from './time';
import { TimelineSection } from './timeline/Timeline';
import { useAssessment, type ViewProps } from './useAssessment';
import { useKeptFocus } from './useKeptFocus';
import { useTranslate } from './useTranslate';
import { useViewState } from './useViewState';
import './page.css';

const Sections = React.memo(function Sections({ assessment, cluster }: ViewProps): React.ReactElement {
  const { missingSources, findings, activity, nextUpdate } = assessment;
  const record = assessment.changeRecord?.finished;
  const isJustAfter = assessment.changeRecord?.isCurrent;
  const guarded = (section: React.ReactNode): React.ReactElement => (
    <SectionBoundary input={assessment}>{section}</SectionBoundary>
  );
  const baseline = <BaselineSection assessment={assessment} />;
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
      {(record ?? isJustAfter) && (
        <div>
          {guarded(
            record ? (
              <LastUpdate record={record} assessment={assessment} />
            ) : (
              <PausedRecord assessment={assessment} />
            ),
          )}
          {guarded(isJustAfter && baseline)}
        </div>
      )}
      {guarded(nextUpdate && <Preflight assessment={assessment} nextUpdate={nextUpdate} />)}
      <div>
        {guarded(<OperatorsSection assessment={assessment} />)}
        {guarded(<NodesSection assessment={assessment} />)}
        {guarded(<PastUpdates assessment={assessment} />)}
        {guarded(!isJustAfter && baseline)}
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
  const root = useKeptFocus();
  const { outage } = cluster;
  useBrowserTab(assessment, outage !== null);
  useNotifications(assessment, cluster);
  return (
    <NowContext.Provider value={assessment?.now ?? 0}>
      <div ref={root} className="update-status-plugin-page" data-test="update-status">
        <div className="update-status-plugin-stack update-status-plugin-page__content">
          <div role="status" className="pf-v6-screen-reader" data-test="announcement">
            {outage ? outageTitle(outage, t) : announcement}
          </div>
          {outage && <OutageAlert outage={outage} assessment={assessment} />}
          {assessment && <Sections assessment={assessment} cluster={cluster} />}
          {!assessment && !outage && <ReadingSpinner />}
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
        <BaselineProvider>
          <AssessedPage cluster={cluster} />
        </BaselineProvider>
      </SectionBoundary>
    </PageSection>
  );
}

export default function UpdateStatusTab(): React.ReactElement {
  const { focus } = useViewState();
  return <ClusterWatch focus={focus}>{(cluster) => <Page cluster={cluster} />}</ClusterWatch>;
}
