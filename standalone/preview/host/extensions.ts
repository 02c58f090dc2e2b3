import type { WatchK8sResource } from '@openshift-console/dynamic-plugin-sdk';
import * as React from 'react';
import { useTranslation } from 'react-i18next';
import { name } from '../../../package.json';
import { useK8sWatchResource } from './sdk/useK8sWatchResource';

export interface CodeRef {
  $codeRef: string;
}

export interface Extension {
  type: string;
  properties: object;
  flags?: { required?: string[] };
}

export interface Plugin {
  extensions: Extension[];
  /** Fetches the chunk, unless it is already there. */
  resolve: (reference: string) => Promise<unknown>;
}

export const PluginContext = React.createContext<Plugin>({
  extensions: [],
  resolve: () => Promise.resolve(),
});

export const VERSION: WatchK8sResource = {
  groupVersionKind: { group: 'config.openshift.io', version: 'v1', kind: 'ClusterVersion' },
  name: 'version',
};

const translated = (properties: object, t: (key: string) => string): unknown =>
  JSON.parse(JSON.stringify(properties), (_, value: unknown) =>
    typeof value === 'string' && /^%.+%$/.test(value) ? t(value.slice(1, -1)) : value,
  );

/** The properties of the extensions of one type. The only flag is CLUSTER_VERSION, for a user who can read that. */
export function useExtensions<Properties>(type: string, { ignoreFlags = false } = {}): Properties[] {
  const { extensions } = React.useContext(PluginContext);
  const { t } = useTranslation(`plugin__${name}`);
  const [, canReadVersion] = useK8sWatchResource(ignoreFlags ? null : VERSION);
  return React.useMemo(
    () =>
      extensions
        .filter((each) => each.type === type && (canReadVersion || !each.flags?.required))
        .map(({ properties }) => translated(properties, t) as Properties),
    [extensions, type, canReadVersion, t],
  );
}

/** Undefined until the code has arrived. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- only the caller knows what the code is
export function useCode<Code>({ $codeRef }: CodeRef): Code | undefined {
  const { resolve } = React.useContext(PluginContext);
  const [code, setCode] = React.useState<Code>();
  React.useEffect(
    () => void resolve($codeRef).then((found) => setCode(() => found as Code)),
    [resolve, $codeRef],
  );
  return code;
}
