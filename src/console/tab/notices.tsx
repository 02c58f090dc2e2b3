import { Alert, type AlertProps, List, ListItem, Spinner } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import type { MissingSource } from '../../assessment/missing-sources';
import { severityLabels } from '../../assessment/wording';
import type { Outage } from '../../cluster/snapshot';
import { durationText, sentences, type Translate } from '../../shared/text';
import { MINUTE } from '../../shared/time';
import { dataOrigin } from '../../watch/server-flags';
import { useFirst } from './sections';
import { Command } from './text/ClusterText';
import { useTranslate } from './useTranslate';

/** A message about the page or its data, as opposed to a finding about the cluster. */
export function Notice({
  variant,
  ...props
}: AlertProps & { variant: 'info' | 'warning' }): React.ReactElement {
  const label = severityLabels(useTranslate())[variant];
  return <Alert isInline variant={variant} variantLabel={label} component="p" {...props} />;
}

export function ReadingSpinner(): React.ReactElement {
  const t = useTranslate();
  const label = t('Reading the cluster');
  return <Spinner style={{ alignSelf: 'center' }} aria-label={label} aria-valuetext={label} />;
}

/** A restricted user can lack a screenful. The essential ones come first. */
const SOURCES_SHOWN = 4;

export function MissingSources({ missing }: { missing: MissingSource[] }): React.ReactElement | null {
  const t = useTranslate();
  const [shown, toggle] = useFirst(missing, SOURCES_SHOWN);
  if (missing.length === 0) return null;
  const essential = missing.some((source) => source.essential);
  return (
    <Notice
      isPlain={!essential}
      variant={essential ? 'warning' : 'info'}
      title={essential ? t('Part of the cluster cannot be read') : t('Some details cannot be read')}
      data-test="missing-sources"
    >
      <List isPlain>
        {shown.map(({ kind, text, command }) => (
          <ListItem key={kind}>
            {text}
            {command && <Command command={command} />}
          </ListItem>
        ))}
      </List>
      {toggle}
    </Notice>
  );
}

export const outageTitle = ({ cause }: Outage, t: Translate): string =>
  cause === 'unreachable' ? t('The cluster is not answering') : t('Live updates have stopped arriving');

function ageText(ageMs: number, t: Translate): string {
  if (ageMs >= 2 * MINUTE) return durationText(ageMs / MINUTE, t);
  return t('{{count}} seconds', { count: Math.round(ageMs / 1000), defaultValue_one: '{{count}} second' });
}

interface OutageProps {
  outage: Outage;
  assessment: Assessment | undefined;
}

export function OutageAlert({ outage, assessment }: OutageProps): React.ReactElement {
  const t = useTranslate();
  const isExpected = assessment?.topology === 'single-node' && assessment.stage !== 'none';
  return (
    <div className="update-status-plugin-outage">
      <Notice variant={isExpected ? 'info' : 'warning'} title={outageTitle(outage, t)} data-test="outage">
        {sentences(
          assessment && t('What you see is {{age}} old.', { age: ageText(outage.ageMs, t) }),
          isExpected &&
            t('On a single node this is expected, while the API server restarts and the node reboots.'),
          dataOrigin().type !== 'dump' && t('The page recovers by itself.'),
        )}
      </Notice>
    </div>
  );
}

function SectionFault({ message }: { message: string }): React.ReactElement {
  const t = useTranslate();
  return (
    <Notice variant="warning" title={t('This part of the page could not be shown')} data-test="section-fault">
      {message}
    </Notice>
  );
}

interface Props {
  /** The section is tried again when this changes. */
  input: unknown;
  children: React.ReactNode;
}

interface State {
  input: unknown;
  message: string | undefined;
}

/** Keeps a fault in one section from taking the others with it. */
export class SectionBoundary extends React.Component<Props, State> {
  override state: State = { input: this.props.input, message: undefined };

  static getDerivedStateFromProps({ input }: Props, state: State): State | null {
    return input === state.input ? null : { input, message: undefined };
  }

  static getDerivedStateFromError(error: unknown): Partial<State> {
    return { message: String(error) };
  }

  override render(): React.ReactNode {
    const { message } = this.state;
    return message === undefined ? (this.props.children ?? null) : <SectionFault message={message} />;
  }
}
