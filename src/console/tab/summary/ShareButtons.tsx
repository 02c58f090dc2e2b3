import { Button } from '@patternfly/react-core';
import { CopyIcon, DownloadIcon } from '@patternfly/react-icons';
import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { Origin } from '../../../cluster/origin';
import { markdownReport } from '../../../report/markdown-report';
import { savedSnapshot } from '../../../report/saved-snapshot';
import { isoTime } from '../../../shared/time';
import type { ClusterView } from '../../../watch/ClusterWatch';
import { dataOrigin } from '../../../watch/server-flags';
import { NotifySwitch } from '../notify/NotifySwitch';
import { useTarget } from '../preflight/useTarget';
import { useTranslate } from '../useTranslate';

const FEEDBACK_MS = 3000;

function download(text: string, type: string, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, FEEDBACK_MS);
}

/** Apart from the component, so that its clean-up does not keep the first assessment alive. */
function useCopied(): [boolean, (isCopied: boolean) => void] {
  const [isCopied, setCopied] = React.useState(false);
  React.useEffect(() => {
    const timer = isCopied
      ? setTimeout(() => {
          setCopied(false);
        }, FEEDBACK_MS)
      : undefined;
    return () => {
      clearTimeout(timer);
    };
  }, [isCopied]);

  return [isCopied, setCopied];
}

export function ShareButtons({
  assessment,
  cluster: { snapshot, outage },
}: {
  assessment: Assessment;
  cluster: ClusterView;
}): React.ReactElement {
  const t = useTranslate();
  const { now, cluster } = assessment;
  const target = useTarget();
  const origin: Origin = { ...dataOrigin(), outage };
  const [isCopied, setCopied] = useCopied();
  const fileName = (extension: string): string =>
    `update-status-${isoTime(now).slice(0, 19).replaceAll(':', '')}Z.${extension}`;

  async function copy(): Promise<void> {
    const markdown = markdownReport(assessment, t, origin);
    try {
      await navigator.clipboard.writeText(markdown);
      setCopied(true);
    } catch {
      // The browser may withhold the clipboard; the summary is still wanted.
      download(markdown, 'text/markdown', fileName('md'));
    }
  }

  return (
    <div className="update-status-plugin-row">
      <NotifySwitch />
      <Button
        variant="link"
        isInline
        icon={<CopyIcon />}
        data-test="copy-summary"
        onClick={() => void copy()}
      >
        {isCopied ? t('Copied') : t('Copy summary')}
      </Button>
      <Button
        variant="link"
        isInline
        icon={<DownloadIcon />}
        data-test="download-snapshot"
        onClick={() => {
          download(
            JSON.stringify(savedSnapshot(snapshot, now, { cluster, origin, target })),
            'application/json',
            fileName('json'),
          );
        }}
      >
        {t('Download snapshot')}
      </Button>
    </div>
  );
}
