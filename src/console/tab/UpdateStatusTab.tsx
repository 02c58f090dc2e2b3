import * as React from 'react';
import { ClusterWatch } from '../../watch/ClusterWatch';
import { Page } from './Page';
import { useViewState } from './useViewState';
import './page.css';

export default function UpdateStatusTab(): React.ReactElement {
  const view = useViewState();
  const focus = { operator: view.get('operator'), node: view.get('node') };
  return <ClusterWatch focus={focus}>{(cluster) => <Page cluster={cluster} focus={focus} />}</ClusterWatch>;
}
