import { Alert, List, ListItem } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { durationText } from '../../cluster/format';
import { resourceKey } from '../../cluster/resource';
import { minutesBetween } from '../../cluster/time';
import { allSymptoms, type Finding } from '../../findings/finding';
import { severityLabels } from '../../report/labels';
import { ClusterText } from '../text/ClusterText';
import { ResourceLink } from '../text/links';
import { Fold, useFirst } from '../text/More';
import { useTimeFormat } from '../useTimeFormat';
import { Steps } from './Steps';

interface Props {
  finding: Finding;
  assessment: Assessment;
}

const RESOURCES_SHOWN = 8;

function Resources({ finding, assessment }: Props): React.ReactElement {
  const [shown, toggle] = useFirst(finding.resources, RESOURCES_SHOWN);
  return (
    <div className="update-status-plugin-row">
      {shown.map((resource) => (
        <ResourceLink key={resourceKey(resource)} resource={resource} update={assessment.update} />
      ))}
      {toggle}
    </div>
  );
}

function Background({ finding, assessment }: Props): React.ReactElement | null {
  const { t } = assessment;
  const symptoms = allSymptoms(finding);
  if (symptoms.length + finding.evidence.length === 0) return null;
  const title =
    symptoms.length > 0
      ? t("{{count}} symptoms, and the cluster's own words", {
          count: symptoms.length,
          defaultValue_one: "{{count}} symptom, and the cluster's own words",
        })
      : t("The cluster's own words");
  const quotes = ({ evidence }: Finding): React.ReactNode =>
    evidence.map((text) => (
      <div key={text} className="update-status-plugin-quote">
        <ClusterText text={text} />
      </div>
    ));
  return (
    <Fold title={title} testId="background">
      {() => (
        <>
          {quotes(finding)}
          {symptoms.map((symptom, index) => (
            <div
              key={index}
              className="update-status-plugin-stack update-status-plugin-stack--tight"
              data-test="symptom"
            >
              <strong>{symptom.title}</strong>
              <Resources finding={symptom} assessment={assessment} />
              {quotes(symptom)}
            </div>
          ))}
        </>
      )}
    </Fold>
  );
}

function Body({ finding, assessment }: Props): React.ReactElement {
  const { now, t } = assessment;
  const { detail, since, parts = [], steps } = finding;
  const time = useTimeFormat();
  return (
    <div className="update-status-plugin-stack update-status-plugin-stack--tight">
      <div>
        <ClusterText text={detail} />{' '}
        {since !== undefined && (
          <span className="update-status-plugin-subtle">
            {t('Since {{time}} ({{duration}}).', {
              time: time.near(Math.min(since, now), now),
              duration: durationText(minutesBetween(since, now), t),
            })}
          </span>
        )}
      </div>
      {parts.length > 0 && (
        <List>
          {parts.map((part, index) => (
            <ListItem key={index} data-test="precondition" data-rule={part.rule}>
              <strong>{part.title}</strong>
              <div>
                <ClusterText text={part.detail} />
              </div>
              {/* A blocker's remedy is among the finding's own steps. */}
              {part.rule === 'precondition-warns' && <Steps steps={part.steps} />}
            </ListItem>
          ))}
        </List>
      )}
      {finding.resources.length > 0 && <Resources finding={finding} assessment={assessment} />}
      <Steps steps={steps} />
      <Background finding={finding} assessment={assessment} />
    </div>
  );
}

/** A note starts folded to its title, so that a healthy update stays calm. */
export function FindingAlert({
  finding,
  assessment,
  isOpen,
}: Props & { isOpen?: boolean }): React.ReactElement {
  const { t } = assessment;
  const { rule, severity, title } = finding;
  const isFolded = severity === 'info' && !isOpen;
  return (
    <Alert
      isInline
      isPlain={isFolded}
      isExpandable={isFolded}
      variant={severity}
      variantLabel={severityLabels(t)[severity]}
      toggleAriaLabel={t('Details of: {{title}}', { title })}
      component="h3"
      title={title}
      data-test="finding"
      data-rule={rule}
      data-severity={severity}
    >
      <Body finding={finding} assessment={assessment} />
    </Alert>
  );
}
