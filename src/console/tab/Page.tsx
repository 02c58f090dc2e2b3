import { Bullseye, PageSection, Spinner } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment, Focus } from '../../assessment/assess';
import type { ClusterView } from '../../watch/ClusterWatch';
import { MissingSources } from './MissingSources';
import { OutageAlert, outageTitle } from './OutageAlert';
import { Section } from './Section';
import { SectionBoundary } from './SectionBoundary';
import { DetailsDrawer } from './drawer/DetailsDrawer';
import { Findings } from './findings/Findings';
import { PastUpdates } from './history/PastUpdates';
import { NodesSection } from './nodes/NodesSection';
import { useBrowserTab } from './notify/useBrowserTab';
import { NowContext } from './now-context';
import { NowSection } from './now/NowSection';
import { OperatorsSection } from './operators/OperatorsSection';
import { Preflight } from './preflight/Preflight';
import { LastUpdate } from './record/LastUpdate';
import { Summary } from './summary/Summary';
import { ClosingWindow } from './timeline/ClosingWindow';
import { Timeline } from './timeline/Timeline';
import { useAssessment } from './useAssessment';
import { useTranslate } from './useTranslate';

interface SectionsProps {
  assessment: Assessment;
  cluster: ClusterView;
}

const Sections = React.memo(function Sections({ assessment, cluster }: SectionsProps): React.ReactElement {
  const t = useTranslate();
  const {
    missingSources,
    findings,
    activity,
    timeline,
    windowAdvice,
    lastUpdate,
    nextUpdate,
    history,
    stage,
  } = assessment;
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
      {guarded(
        timeline.length > 0 && (
          <Section title={t('Timeline')} testId="timeline">
            <Timeline rows={timeline} />
            {windowAdvice && <ClosingWindow advice={windowAdvice} />}
          </Section>
        ),
      )}
      {guarded(stage === 'none' && lastUpdate && <LastUpdate record={lastUpdate} />)}
      {guarded(nextUpdate && <Preflight nextUpdate={nextUpdate} />)}
      <div>
        {guarded(<OperatorsSection assessment={assessment} />)}
        {guarded(<NodesSection assessment={assessment} />)}
        {guarded(<PastUpdates history={history} isCurrent={stage === 'none'} />)}
      </div>
    </>
  );
});

interface PageProps {
  cluster: ClusterView;
  focus: Focus;
}

const NO_FOCUS: Focus = {};

/** Holds nothing that ticks or passes in a moment, so a screen reader hears each change of verdict once. */
function useAnnouncement(assessment: Assessment | undefined): string | undefined {
  const [said, setSaid] = React.useState<string>();
  if (assessment && !assessment.isReading && assessment.headline !== said) setSaid(assessment.headline);
  return said;
}

/** Assessed apart, so that opening it renders no section again, and a fault in it leaves them standing. */
function Drawer({ cluster, focus }: PageProps): React.ReactElement | null {
  const assessment = useAssessment(cluster, focus);
  return assessment?.details ? <DetailsDrawer assessment={assessment} focus={focus} /> : null;
}

function AssessedPage({ cluster, focus }: PageProps): React.ReactElement {
  const t = useTranslate();
  const assessment = useAssessment(cluster, NO_FOCUS);
  const announcement = useAnnouncement(assessment);
  const { outage } = cluster;
  useBrowserTab(assessment, outage !== null);
  return (
    <NowContext.Provider value={assessment?.now ?? 0}>
      <div className="update-status-plugin-page" tabIndex={-1} data-test="update-status">
        <div className="update-status-plugin-page__content">
          <div role="status" className="update-status-plugin-hidden" data-test="announcement">
            {outage ? outageTitle(outage, t) : announcement}
          </div>
          {outage && <OutageAlert outage={outage} assessment={assessment} />}
          {assessment && <Sections assessment={assessment} cluster={cluster} />}
          {!assessment && !outage && (
            <Bullseye>
              <Spinner aria-label={t('Reading the cluster')} aria-valuetext={t('Reading the cluster')} />
            </Bullseye>
          )}
        </div>
        <SectionBoundary input={assessment}>
          <Drawer cluster={cluster} focus={focus} />
        </SectionBoundary>
      </div>
    </NowContext.Provider>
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
