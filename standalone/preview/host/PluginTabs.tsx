import { Tab, Tabs, TabTitleText } from '@patternfly/react-core';
import * as React from 'react';
import { useNavigate } from 'react-router-dom-v5-compat';
import { type CodeRef, useCode, useExtensions } from './extensions';

interface TabExtension {
  model: { kind: string };
  page: { name: string; href: string };
  component: CodeRef;
}

export interface TabPage {
  href: string;
  name: string;
  content: React.ReactNode;
}

interface TabProps {
  obj: unknown;
  loaded: boolean;
}

function TabContent({ code, ...props }: TabProps & { code: CodeRef }): React.ReactElement | null {
  const Component = useCode<React.ComponentType<TabProps>>(code);
  return Component ? <Component {...props} /> : null;
}

/** The tabs that the plugin adds to the page of a kind. */
export function usePluginTabs(kind: string | undefined, props: TabProps): TabPage[] {
  // The main tab is what the preview is for, and names a missing permission itself.
  const tabs = useExtensions<TabExtension>('console.tab/horizontalNav', {
    ignoreFlags: kind === 'ClusterVersion',
  });
  return tabs
    .filter(({ model }) => model.kind === kind)
    .map(({ page, component }) => ({
      ...page,
      content: (
        <React.Suspense fallback={null}>
          <TabContent code={component} {...props} />
        </React.Suspense>
      ),
    }));
}

export function TabBar({
  pages,
  base,
  href,
}: {
  pages: TabPage[];
  base: string;
  href: string;
}): React.ReactElement {
  const navigate = useNavigate();
  return (
    <Tabs
      className="preview-tabs"
      activeKey={href}
      usePageInsets
      onSelect={(_, key) => navigate(`${base}/${key}`)}
    >
      {pages.map((page) => (
        <Tab
          key={page.href}
          eventKey={page.href}
          title={<TabTitleText>{page.name}</TabTitleText>}
          aria-controls={undefined}
        />
      ))}
    </Tabs>
  );
}
