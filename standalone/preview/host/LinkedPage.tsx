import { Button, ClipboardCopy, Content, PageSection, Stack, Title } from '@patternfly/react-core';
import { ArrowLeftIcon } from '@patternfly/react-icons';
import * as React from 'react';
import { useLocation, useNavigate } from 'react-router-dom-v5-compat';
import { TAB_PATH } from '../preview-state';
import { KeptObjects } from './KeptObjects';
import { linkTarget } from './link-target';
import { TabBar, usePluginTabs } from './PluginTabs';

/** Stands in for every console page that the tab links to. */
export function LinkedPage(): React.ReactElement {
  const { pathname, search, key } = useLocation();
  const navigate = useNavigate();
  const target = linkTarget(pathname, search);
  const [, base = '', href = ''] = /^(\/k8s\/cluster\/[^/]+\/[^/]+)\/?([^/]*)/.exec(pathname) ?? [];
  const obj = { kind: target?.query?.kind, metadata: { name: target?.query?.name } };
  const pluginTabs = usePluginTabs(base ? target?.query?.kind : undefined, { obj, loaded: true });
  const details = {
    href: '',
    name: 'Details',
    content: target?.query && <KeptObjects query={target.query} />,
  };
  // Going back keeps the tab's filters and drawer; a page that was opened directly has nothing behind it.
  const goBack = (): void => (key && key !== 'default' ? navigate(-1) : navigate(TAB_PATH));

  return (
    <>
      <PageSection data-test="linked-page">
        <Stack hasGutter>
          <div>
            <Button variant="link" isInline icon={<ArrowLeftIcon />} onClick={goBack} data-test="back">
              Back
            </Button>
          </div>
          <Title headingLevel="h1">{target?.title ?? 'Not part of the preview'}</Title>
          <Content component="p">
            {target
              ? 'The console has a page for this. From a terminal, run:'
              : `Only the console has ${pathname}.`}
          </Content>
          {target && (
            <ClipboardCopy key={target.command} isReadOnly isCode textAriaLabel="Command" data-test="command">
              {target.command}
            </ClipboardCopy>
          )}
        </Stack>
      </PageSection>
      {pluginTabs.length > 0 && <TabBar pages={[details, ...pluginTabs]} base={base} href={href} />}
      {(pluginTabs.find((tab) => tab.href === href) ?? details).content}
    </>
  );
}
