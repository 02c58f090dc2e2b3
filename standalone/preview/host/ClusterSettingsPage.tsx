import {
  EmptyState,
  EmptyStateBody,
  PageSection,
  Tab,
  Tabs,
  TabTitleText,
  Title,
} from '@patternfly/react-core';
import * as React from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useNavigate, useParams } from 'react-router-dom-v5-compat';
import { CLUSTER_VERSION, OPERATORS } from '../../../src/cluster/queries';
import { TAB_PATH } from '../preview-state';
import { KeptObjects } from './KeptObjects';
import type { PluginTab } from './load-plugin';
import { useK8sWatchResource } from './sdk/useK8sWatchResource';

const VERSION = {
  groupVersionKind: { group: 'config.openshift.io', version: 'v1', kind: 'ClusterVersion' },
  name: 'version',
};

interface ClusterSettingsPageProps {
  tabs: PluginTab[];
  replacesTab: boolean;
}

export function ClusterSettingsPage({ tabs, replacesTab }: ClusterSettingsPageProps): React.ReactElement {
  const { t } = useTranslation(tabs.map(({ nameKey }) => nameKey.split('~')[0] ?? ''));
  const navigate = useNavigate();
  const { href = '' } = useParams();
  const [obj, loaded, loadError] = useK8sWatchResource(VERSION);

  const pages = [
    { href: '', name: 'Details', content: <KeptObjects query={CLUSTER_VERSION} /> },
    { href: 'clusteroperators', name: 'ClusterOperators', content: <KeptObjects query={OPERATORS} /> },
    ...tabs.map(({ href: tabHref, nameKey, Component }) => ({
      href: tabHref,
      name: t(nameKey),
      content: <Component obj={obj} loaded={loaded} params={{}} />,
    })),
  ];
  const current = pages.find((page) => page.href === href);
  if (!current) return <Navigate to={TAB_PATH} replace />;

  return (
    <>
      <PageSection>
        <Title headingLevel="h1">Cluster Settings</Title>
      </PageSection>
      <Tabs
        className="preview-tabs"
        activeKey={href}
        usePageInsets
        onSelect={(_, key) => navigate(`/settings/cluster/${key}`)}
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
      {replacesTab && loadError ? (
        <EmptyState
          status="danger"
          titleText="Error loading ClusterVersion"
          headingLevel="h2"
          data-test="console-error"
        >
          <EmptyStateBody>{(loadError as Error).message}</EmptyStateBody>
        </EmptyState>
      ) : (
        <div key={href} className="preview-tab-body">
          <React.Suspense fallback={null}>{current.content}</React.Suspense>
        </div>
      )}
    </>
  );
}
