import { EmptyState, EmptyStateBody, Flex, PageSection, Title } from '@patternfly/react-core';
import * as React from 'react';
import { Link, Navigate, useParams } from 'react-router-dom-v5-compat';
import { CLUSTER_VERSION, OPERATORS } from '../../../src/cluster/queries';
import { TAB_PATH } from '../preview-state';
import { VERSION } from './extensions';
import { KeptObjects } from './KeptObjects';
import { TabBar, usePluginTabs } from './PluginTabs';
import { useK8sWatchResource } from './sdk/useK8sWatchResource';

export function ClusterSettingsPage({ replacesTab }: { replacesTab: boolean }): React.ReactElement {
  const { href = '' } = useParams();
  const [obj, loaded, loadError] = useK8sWatchResource(VERSION);

  const pages = [
    { href: '', name: 'Details', content: <KeptObjects query={CLUSTER_VERSION} /> },
    { href: 'clusteroperators', name: 'ClusterOperators', content: <KeptObjects query={OPERATORS} /> },
    ...usePluginTabs('ClusterVersion', { obj, loaded }),
  ];
  const current = pages.find((page) => page.href === href);
  if (!current) return <Navigate to={TAB_PATH} replace />;

  return (
    <>
      <PageSection>
        <Flex justifyContent={{ default: 'justifyContentSpaceBetween' }}>
          <Title headingLevel="h1">Cluster Settings</Title>
          <Link to="/dashboards">Overview</Link>
        </Flex>
      </PageSection>
      <TabBar pages={pages} base="/settings/cluster" href={href} />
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
          {current.content}
        </div>
      )}
    </>
  );
}
