import { useK8sWatchResource } from '@openshift-console/dynamic-plugin-sdk';
import * as React from 'react';
import { Link, useLocation } from 'react-router-dom-v5-compat';
import type { Node } from '../../src/cluster/objects';

const NODES = { groupVersionKind: { version: 'v1', kind: 'Node' }, isList: true };

/** The least that any tab about nodes costs: it watches them, shows the count and the newest, and follows a link. */
export default function FloorTab(): React.ReactElement {
  const [nodes] = useK8sWatchResource(NODES) as [Node[], boolean, unknown];
  const { pathname, search } = useLocation();
  return (
    <>
      <div>{nodes.length}</div>
      <div>{nodes.at(-1)?.metadata.name}</div>
      <Link to={search ? pathname : `${pathname}?open`} data-test={search ? 'close-drawer' : 'open-drawer'}>
        {search ? 'Close' : 'Open'}
      </Link>
    </>
  );
}

// The manifest names it, so the build needs it.
export const DetailsTab = (): null => null;
