// The item on Overview's Status card. The card waits for this chunk, so it must stay small.
import type { WatchK8sResources } from '@openshift-console/dynamic-plugin-sdk';
import * as React from 'react';
import { Link } from 'react-router-dom-v5-compat';
import type { ClusterVersion, MachineConfigPool } from '../../cluster/objects';
import { TAB_PATH } from '../../shared/tab-path';
import { failureOf } from '../../watch/fetch-result';
import { translator } from './translate';
import { type Health, updateHealth } from './update-health';

export const resources: WatchK8sResources<Record<string, object>> = {
  version: {
    groupVersionKind: { group: 'config.openshift.io', version: 'v1', kind: 'ClusterVersion' },
    name: 'version',
  },
  pools: {
    groupVersionKind: {
      group: 'machineconfiguration.openshift.io',
      version: 'v1',
      kind: 'MachineConfigPool',
    },
    isList: true,
  },
};

interface Result<Data> {
  data: Data;
  loaded: boolean;
  loadError?: unknown;
}

interface Results {
  version: Result<ClusterVersion>;
  pools: Result<MachineConfigPool[]>;
}

export function healthHandler({ version, pools }: Results): Health | { state: 'LOADING' | 'NOT_AVAILABLE' } {
  if (version.loadError) return { state: 'NOT_AVAILABLE' };
  const poolsFailure = failureOf(pools.loadError);
  if (!version.loaded || !(pools.loaded || poolsFailure)) return { state: 'LOADING' };
  const readPools = poolsFailure ? undefined : pools.data;
  // A handler can make no request, so the browser's clock is the only one at hand.
  return updateHealth(version.data, poolsFailure === 'absent' ? [] : readPools, Date.now(), translator());
}

function PopupBody(): React.ReactElement {
  const t = translator();
  return (
    <>
      <p>{t('This item shows only what ClusterVersion and the MachineConfigPools report.')}</p>
      <Link to={TAB_PATH} data-test="update-status-link">
        {t('View update status')}
      </Link>
    </>
  );
}

/** Console 4.19 calls this with no props to load the component, and 4.22 renders it. */
export const Popup = (props?: object): React.ReactElement | Promise<React.FC> =>
  props ? <PopupBody /> : Promise.resolve(PopupBody);
