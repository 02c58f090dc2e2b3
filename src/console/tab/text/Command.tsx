import { ClipboardCopy } from '@patternfly/react-core';
import * as React from 'react';
import { useTranslate } from '../useTranslate';

export const Command = React.memo(function Command({ command }: { command: string }): React.ReactElement {
  const t = useTranslate();
  return (
    <div className="update-status-plugin-command" data-test="command">
      <ClipboardCopy variant="inline-compact" isCode hoverTip={t('Copy command')} clickTip={t('Copied')}>
        {command}
      </ClipboardCopy>
    </div>
  );
});
