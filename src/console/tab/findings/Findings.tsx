import { Alert, Label, List, ListItem } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment, Step } from '../../../assessment/assess';
import { besideParts, splitSteps, symptomsOf } from '../../../assessment/finding-parts';
import type { ShownFinding } from '../../../assessment/shown-finding';
import { severityLabels } from '../../../assessment/wording';
import { resourceKey } from '../../../cluster/resource';
import { Fold, Section, useFirst } from '../sections';
import { ClusterText, Command, Quote } from '../text/ClusterText';
import { ResourceLinks, UrlLink } from '../text/links';
import { useClock } from '../time';
import { useTranslate } from '../useTranslate';

function StepText({ step, isNewWay }: { step: Step; isNewWay?: boolean }): React.ReactElement {
  const t = useTranslate();
  const { text, command, url, disruptive } = step;
  return (
    <>
      {isNewWay && <Label isCompact>{t('Alternative')}</Label>}{' '}
      {disruptive && (
        <Label isCompact status="warning" variant="outline">
          {t('Disruptive')}
        </Label>
      )}{' '}
      <UrlLink url={url}>{text}</UrlLink>
      {command && <Command command={command} />}
    </>
  );
}

export function Steps({ steps }: { steps: readonly Step[] }): React.ReactElement {
  const t = useTranslate();
  const { numbered, alternatives } = splitSteps(steps);
  return (
    <>
      {numbered.length > 0 && (
        <List component="ol" aria-label={t('What to do')} data-test="steps">
          {numbered.map((step, index) => (
            <ListItem key={index}>
              <StepText step={step} />
            </ListItem>
          ))}
        </List>
      )}
      {alternatives.map((step, index) => (
        <div key={index} data-test="alternative">
          {/* What undoes a change is part of the same alternative. */}
          <StepText step={step} isNewWay={!step.action || step.action !== alternatives[index - 1]?.action} />
        </div>
      ))}
    </>
  );
}

interface Props {
  finding: ShownFinding;
}

const quotes = ({ evidence }: ShownFinding): React.ReactNode =>
  evidence.map((text) => <Quote key={text} text={text} />);

function Background({ finding }: Props): React.ReactElement | null {
  const t = useTranslate();
  const symptoms = symptomsOf(finding);
  if (symptoms.length + finding.evidence.length === 0) return null;
  const title =
    symptoms.length > 0
      ? t('{{count}} symptoms, and messages from the cluster', {
          count: symptoms.length,
          defaultValue_one: '{{count}} symptom, and messages from the cluster',
        })
      : t('Messages from the cluster');
  return (
    <Fold title={title} testId="background">
      {quotes(finding)}
      {symptoms.map((symptom, index) => (
        <div key={index} className="update-status-plugin-tight-stack" data-test="symptom">
          <div className="update-status-plugin-part-title">{symptom.title}</div>
          <ResourceLinks resources={symptom.resources} />
          {quotes(symptom)}
        </div>
      ))}
    </Fold>
  );
}

function Body({ finding }: Props): React.ReactElement {
  const t = useTranslate();
  const clock = useClock();
  const { detail, since, parts, resources } = finding;
  const { steps, evidence } = besideParts(finding);
  return (
    <div className="update-status-plugin-tight-stack">
      <div>
        <ClusterText text={detail} />{' '}
        {since !== undefined && (
          <span className="update-status-plugin-subtle">
            {t('Since {{time}} ({{duration}}).', {
              time: clock.near(Math.min(since, clock.now)),
              duration: clock.duration(since),
            })}
          </span>
        )}
      </div>
      <ResourceLinks resources={resources} />
      {parts.map((part, index) => (
        <div
          key={index}
          className="update-status-plugin-tight-stack"
          data-test="precondition"
          data-rule={part.rule}
        >
          <div className="update-status-plugin-part-title">{part.title}</div>
          {part.detail && <Quote text={part.detail} />}
          <Steps steps={part.steps} />
        </div>
      ))}
      <Steps steps={steps} />
      <Background finding={{ ...finding, evidence }} />
    </div>
  );
}

type ListedFinding = ShownFinding & { isBrief?: boolean };

interface AlertProps {
  finding: ListedFinding;
  isOpen: boolean;
  level: 'h3' | 'h4' | 'h5';
}

/** Notes and what lies ahead start folded to their titles, so that a healthy update stays calm. */
function FindingAlert({ finding, isOpen, level }: AlertProps): React.ReactElement {
  const t = useTranslate();
  const { rule, severity, title, isAhead, isBrief = false } = finding;
  const isFolded = (severity === 'info' || isAhead || isBrief) && !isOpen;
  return (
    <Alert
      isInline
      isPlain={isFolded}
      isExpandable={isFolded}
      variant={severity}
      variantLabel={severityLabels(t)[severity]}
      toggleAriaLabel={t('Details of: {{title}}', { title })}
      component={level}
      title={title}
      data-test="finding"
      data-rule={rule}
      data-severity={severity}
    >
      <Body finding={finding} />
    </Alert>
  );
}

/** Each assessment makes its findings anew, and comparing hundreds costs far less than rendering them. */
const SteadyAlert = React.memo(FindingAlert, (a, b) => JSON.stringify(a) === JSON.stringify(b));

const FINDINGS_SHOWN = 3;

/** A key stays the same while its finding lasts, so that an opened finding stays open. */
function findingKeys(findings: readonly ShownFinding[]): string[] {
  const keys = findings.map(({ rule, resources: [first] }) => `${rule}/${first ? resourceKey(first) : ''}`);
  return keys.map((key, index) => (keys.indexOf(key) === index ? key : `${key}/${index}`));
}

interface FindingListProps extends Partial<Pick<AlertProps, 'level'>> {
  findings: readonly ListedFinding[];
  limit?: number;
  /** Shows the first one whole, even if it is only a note. */
  isFirstOpen?: boolean;
}

export function FindingList(props: FindingListProps): React.ReactElement | null {
  const { findings, limit = FINDINGS_SHOWN, level = 'h3', isFirstOpen = false } = props;
  const [shown, toggle] = useFirst(findings, limit);
  if (findings.length === 0) return null;
  const keys = findingKeys(shown);
  return (
    <div className="update-status-plugin-tight-stack">
      {shown.map((finding, index) => (
        <SteadyAlert key={keys[index]} finding={finding} level={level} isOpen={isFirstOpen && index === 0} />
      ))}
      {toggle && <div>{toggle}</div>}
    </div>
  );
}

export function Findings({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const t = useTranslate();
  const { findings, stage, verdict } = assessment;
  if (findings.length === 0) return null;
  const ahead = findings.filter(({ isAhead }) => isAhead);
  // In these states the first finding explains the verdict, so it is open even if it is only a note.
  const isFirstOpen = stage === 'release' || verdict === 'paused' || verdict === 'unknown';
  return (
    <div className="update-status-plugin-stack" data-test="findings">
      <FindingList findings={findings.filter(({ isAhead }) => !isAhead)} isFirstOpen={isFirstOpen} />
      {ahead.length > 0 && (
        <Section title={t('Problems expected later in this update')} testId="ahead">
          <FindingList findings={ahead} />
        </Section>
      )}
    </div>
  );
}
