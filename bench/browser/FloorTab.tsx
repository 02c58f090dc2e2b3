import { useK8sWatchResource } from '@openshift-console/dynamic-plugin-sdk';
import * as React from 'react';

const NODES = { groupVersionKind: { version: 'v1', kind: 'Node' }, isList: true };

/** The least that any tab about nodes costs: it watches them, and shows only how many there are. */
export default function FloorTab(): React.ReactElement {
  const [nodes] = useK8sWatchResource(NODES) as [unknown[], boolean, unknown];
  return <div data-test="floor">{nodes.length}</div>;
}
