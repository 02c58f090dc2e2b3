import { Button, Title } from '@patternfly/react-core';
import { TimesIcon } from '@patternfly/react-icons';
import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import type { Focus } from '../../evidence/needed-queries';
import { SectionBoundary } from '../SectionBoundary';
import { useViewState } from '../useViewState';
import { NodeDetails } from './NodeDetails';
import { OperatorDetails } from './OperatorDetails';
import { useDrawerFocus } from './useDrawerFocus';
import './drawer.css';

interface Props {
  assessment: Assessment;
  focus: Focus;
}

function Details({ assessment, focus }: Props): React.ReactElement {
  const { update, t } = assessment;
  if (focus.operator) {
    const operator = update.operators.find(({ name }) => name === focus.operator);
    return operator ? (
      <OperatorDetails status={operator} assessment={assessment} />
    ) : (
      <div>{t('No operator of that name can be read.')}</div>
    );
  }
  const node = update.nodes.find(({ name }) => name === focus.node);
  return node ? (
    <NodeDetails node={node} assessment={assessment} />
  ) : (
    <div>{t('No node of that name can be read.')}</div>
  );
}

// PatternFly's Drawer is as tall as the page, so from a row far down it would open out of sight. This one stays in view.
function OpenDrawer({ assessment, focus, name }: Props & { name: string }): React.ReactElement {
  const { t } = assessment;
  const view = useViewState();
  const close = React.useCallback(() => {
    view.set({ operator: undefined, node: undefined });
  }, [view]);
  const panel = useDrawerFocus(name, close);
  return (
    <div
      ref={panel}
      role="dialog"
      aria-labelledby="update-status-plugin-drawer-title"
      tabIndex={-1}
      className="update-status-plugin-drawer update-status-plugin-stack"
      data-test="drawer"
    >
      <div className="update-status-plugin-drawer__head">
        <div>
          <div className="update-status-plugin-subtle">{focus.operator ? t('Operator') : t('Node')}</div>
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
      <SectionBoundary key={name} input={assessment}>
        <Details assessment={assessment} focus={focus} />
      </SectionBoundary>
    </div>
  );
}

export function DetailsDrawer(props: Props): React.ReactElement | null {
  const name = [props.focus.operator, props.focus.node].find(Boolean);
  return name ? <OpenDrawer {...props} name={name} /> : null;
}
