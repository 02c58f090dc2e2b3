import { CopyIcon, DownloadIcon } from '@patternfly/react-icons';
import * as React from 'react';
import type { Origin } from '../../../cluster/snapshot';
import { markdownReport } from '../../../report/markdown-report';
import { savedSnapshot } from '../../../report/saved-snapshot';
import { isoTime } from '../../../shared/time';
import { dataOrigin } from '../../../watch/server-flags';
import { NotifySwitch } from '../notify/NotifySwitch';
import { LinkButton } from '../sections';
import type { ViewProps } from '../useAssessment';
import { download, useCopy } from '../useCopy';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';

export function ShareButtons({ assessment, cluster: { snapshot, outage } }: ViewProps): React.ReactElement {
  const t = useTranslate();
  const { now, cluster } = assessment;
  const { target } = useViewState();
  const origin: Origin = { ...dataOrigin(), outage };
  const [isCopied, copy] = useCopy();
  const fileName = (extension: string): string =>
    `update-status-${isoTime(now).slice(0, 19).replaceAll(':', '')}Z.${extension}`;

  const copySummary = (): void => void copy(markdownReport(assessment, t, origin), fileName('md'));

  function saveSnapshot(): void {
    const saved = savedSnapshot(snapshot, now, { cluster, origin, target });
    download(JSON.stringify(saved), 'application/json', fileName('json'));
  }

  return (
    <div className="update-status-plugin-row">
      <NotifySwitch />
      <LinkButton icon={<CopyIcon />} data-test="copy-summary" onClick={copySummary}>
        {isCopied ? t('Copied') : t('Copy summary')}
      </LinkButton>
      <LinkButton icon={<DownloadIcon />} data-test="download-snapshot" onClick={saveSnapshot}>
        {t('Download snapshot')}
      </LinkButton>
    </div>
  );
}
