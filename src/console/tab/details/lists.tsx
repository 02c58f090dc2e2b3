import { List, ListItem, Skeleton } from '@patternfly/react-core';
import * as React from 'react';
import type { ContainerLog, Entries, PodEntry, Statement } from '../../../assessment/details/entries';
import { consolePath, logPath, previousLogPath } from '../../../cluster/console-paths';
import { fetchLogTail } from '../../../watch/requests';
import { Status } from '../Status';
import { Fold, LinkButton, Section, useFirst } from '../sections';
import { ClusterText } from '../text/ClusterText';
import { UrlLink } from '../text/links';
import { Age } from '../time';
import { useTranslate } from '../useTranslate';

type Result = { text: string } | { error: { code?: number; message?: string } };

const scrollToEnd = (element: HTMLElement | null): void => element?.scrollTo({ top: element.scrollHeight });

function Lines({ log: { pod, container, previous } }: { log: ContainerLog }): React.ReactElement {
  const t = useTranslate();
  const [result, setResult] = React.useState<Result>();
  const { name, namespace } = pod;
  React.useEffect(() => {
    let isWanted = true;
    fetchLogTail({ kind: 'Pod', name, namespace }, container, previous).then(
      (text) => isWanted && setResult({ text }),
      (error: unknown) => isWanted && setResult({ error: error as Error }),
    );
    return () => {
      isWanted = false;
    };
  }, [name, namespace, container, previous]);

  if (!result) return <Skeleton screenreaderText={t('Reading the log')} />;
  if ('error' in result) {
    const { code, message } = result.error;
    const text =
      code === 403
        ? t('You need permission to get pods/log in {{namespace}}.', { namespace })
        : t('The log could not be read: {{message}}', { message });
    return <Status tone="warning" text={text} />;
  }
  if (!result.text.trim()) return <div className="update-status-plugin-subtle">{t('The log is empty.')}</div>;
  return (
    <pre
      ref={scrollToEnd}
      role="region"
      aria-label={t('Log of container {{container}} in pod {{pod}}', { container, pod: name })}
      // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="update-status-plugin-log"
      data-test="log-lines"
    >
      {result.text.trimEnd()}
    </pre>
  );
}

/** Nothing is fetched until it is unfolded. */
export function LogTail({ log }: { log: ContainerLog }): React.ReactElement {
  const t = useTranslate();
  const [readings, setReadings] = React.useState(0);
  const { container, previous } = log;
  const title = previous
    ? t('Last lines of the previous run of {{container}}', { container })
    : t('Last lines of the log of {{container}}', { container });
  return (
    <Fold title={title} testId="log">
      <Lines key={readings} log={log} />
      <div>
        <LinkButton onClick={() => setReadings(readings + 1)}>{t('Read again')}</LinkButton>
      </div>
    </Fold>
  );
}

const ENTRIES_SHOWN = 6;

interface EntryListProps<T> {
  title: string;
  testId?: string;
  items: readonly T[];
  isLoading?: boolean;
  /** What could not be read. */
  unreadText?: string | undefined;
  /** What an empty list means, where it is not "None". */
  emptyText?: string;
  children: (item: T) => React.ReactNode;
}

export function EntryList<T>(props: EntryListProps<T>): React.ReactElement {
  const { title, testId, items, isLoading, unreadText, emptyText, children } = props;
  const t = useTranslate();
  const [shown, toggle] = useFirst(items, ENTRIES_SHOWN);
  const note = unreadText ?? (items.length === 0 && !isLoading && (emptyText ?? t('None')));
  return (
    <Section level="h3" title={title} testId={testId}>
      {items.length > 0 && (
        <List isPlain isBordered>
          {shown.map((item, index) => (
            <ListItem key={index}>{children(item)}</ListItem>
          ))}
        </List>
      )}
      {toggle && <div>{toggle}</div>}
      {isLoading && items.length === 0 && <Skeleton screenreaderText={t('Reading the cluster')} />}
      {note && <div className="update-status-plugin-subtle">{note}</div>}
    </Section>
  );
}

/** Conditions or events. */
export function StatementList(props: Omit<EntryListProps<Statement>, 'children'>): React.ReactElement {
  return (
    <EntryList {...props}>
      {({ title, subtitle, at, message }) => (
        <>
          <div className="update-status-plugin-row">
            <strong>{title}</strong>
            <span>{subtitle}</span>
            <span className="update-status-plugin-subtle">
              <Age since={at} />
            </span>
          </div>
          <ClusterText text={message} limit={400} />
        </>
      )}
    </EntryList>
  );
}

function Pod({ pod: { resource, state, fault, log, isLogTelling } }: { pod: PodEntry }): React.ReactElement {
  const t = useTranslate();
  const states = { ready: t('Ready'), 'not-ready': t('Not ready'), terminating: t('Terminating') };
  return (
    <div data-test="pod" data-name={resource.name}>
      <UrlLink url={consolePath(resource)}>{resource.name}</UrlLink>
      <div className="update-status-plugin-row">
        <Status tone={state === 'ready' ? 'done' : 'warning'} text={states[state]} />
        <span className="update-status-plugin-subtle">{resource.namespace}</span>
        {log && <UrlLink url={logPath(resource, log.container)}>{t('Log')}</UrlLink>}
        {log?.previous && (
          <UrlLink url={previousLogPath(resource, log.container)}>{t('Previous log')}</UrlLink>
        )}
      </div>
      {fault && <ClusterText text={fault} />}
      {log && isLogTelling && <LogTail log={log} />}
    </div>
  );
}

export function PodList({ pods }: { pods: Entries<PodEntry> }): React.ReactElement {
  const t = useTranslate();
  return (
    <EntryList title={t('Pods')} testId="pods" {...pods}>
      {(pod) => <Pod key={pod.resource.name} pod={pod} />}
    </EntryList>
  );
}
