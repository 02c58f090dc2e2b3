import { CopyIcon, DownloadIcon } from '@patternfly/react-icons';
import * as React from 'react';
import type { Origin } from '../../../cluster/snapshot';
import { markdownReport } from '../../../report/markdown-report';
import { savedSnapshot } from '../../../report/saved-snapshot';
import { isoTime } from '../../../shared/time';
import { dataOrigin } from '../../../watch/server-flags';
import { NotifySwitch } from '../notify/notifications';
import { LinkButton } from '../sections';
import type { ViewProps } from '../useAssessment';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';

const FEEDBACK_MS = 3000;

function download(text: string, type: string, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), FEEDBACK_MS);
}

/** A hook of its own, so that the effect's closure does not keep an old assessment in memory. */
function useCopied(): [boolean, (isCopied: boolean) => void] {
  const [isCopied, setCopied] = React.useState(false);
  React.useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), FEEDBACK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);
  return [isCopied, setCopied];
}

export function ShareButtons({ assessment, cluster: { snapshot, outage } }: ViewProps): React.ReactElement {
  const t = useTranslate();
  const { now, cluster } = assessment;
  const { target } = useViewState();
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

  function saveSnapshot(): void {
    const saved = savedSnapshot(snapshot, now, { cluster, origin, target });
    download(JSON.stringify(saved), 'application/json', fileName('json'));
  }

  return (
    <div className="update-status-plugin-row">
      <NotifySwitch />
      <LinkButton icon={<CopyIcon />} data-test="copy-summary" onClick={() => void copy()}>
        {isCopied ? t('Copied') : t('Copy summary')}
      </LinkButton>
      <LinkButton icon={<DownloadIcon />} data-test="download-snapshot" onClick={saveSnapshot}>
        {t('Download snapshot')}
      </LinkButton>
    </div>
  );
}
