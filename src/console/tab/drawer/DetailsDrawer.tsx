import { Button, Title } from '@patternfly/react-core';
import { TimesIcon } from '@patternfly/react-icons';
import * as React from 'react';
import type { Assessment, Focus } from '../../../assessment/assess';
import { SectionBoundary } from '../SectionBoundary';
import { Details } from '../details/Details';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';
import { useDrawerFocus } from './useDrawerFocus';
import './drawer.css';

// PatternFly's Drawer is as tall as the page, so from a row far down it would open out of sight. This one stays in view.
export function DetailsDrawer({
  assessment,
  focus,
}: {
  assessment: Assessment;
  focus: Focus;
}): React.ReactElement {
  const t = useTranslate();
  const view = useViewState();
  const name = focus.operator || focus.node || '';
  const close = React.useCallback(() => view.set({ operator: undefined, node: undefined }), [view]);
  const panel = useDrawerFocus(name, close);
  return (
    <div
      ref={panel}
      role="dialog"
      aria-labelledby="update-status-plugin-drawer-title"
      tabIndex={-1}
      className="update-status-plugin-drawer"
      data-test="drawer"
    >
      <div className="update-status-plugin-drawer__head">
        <div>
          <div className="update-status-plugin-subtle">
            {focus.operator ? t('Cluster Operator') : t('Node')}
          </div>
          <Title headingLevel="h2" size="xl" id="update-status-plugin-drawer-title">
            {name}
          </Title>
        </div>
        <Button
          variant="plain"
          icon={<TimesIcon />}
          aria-label={t('Close the details')}
          data-test="close-drawer"
          onClick={close}
        />
      </div>
      <div className="update-status-plugin-drawer__body">
        <SectionBoundary key={name} input={assessment}>
          <Details assessment={assessment} />
        </SectionBoundary>
      </div>
    </div>
  );
}
