import { Skeleton } from '@patternfly/react-core';
import * as React from 'react';
import type { ContainerLog } from '../../../assessment/details/entries';
import { fetchLogTail } from '../../../watch/container-log';
import { Status } from '../Status';
import { LinkButton } from '../buttons';
import { Fold } from '../sections';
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
