import * as React from 'react';
import { ClusterWatch } from '../../watch/ClusterWatch';
import { Page } from './Page';
import { useViewState } from './useViewState';
import './page.css';

export default function UpdateStatusTab(): React.ReactElement {
  const { focus } = useViewState();
  return <ClusterWatch focus={focus}>{(cluster) => <Page cluster={cluster} />}</ClusterWatch>;
}
