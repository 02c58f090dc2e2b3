import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { poolSoftware } from '../../update/node-software';
import { Section } from '../Section';
import { NodeTable } from './NodeTable';
import { PoolRow } from './PoolRow';
import './nodes.css';

export function NodesSection({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const { update, t } = assessment;
  const pools = React.useMemo(() => update.pools.filter(({ total }) => total > 0), [update]);
  const software = React.useMemo(
    () => new Map(pools.map((pool) => [pool.name, poolSoftware(pool)])),
    [pools],
  );
  if (pools.length + update.nodes.length === 0) return null;
  return (
    <Section title={t('Nodes')}>
      {update.topology === 'hosted' && (
        <div>
          {t(
            'The nodes of a hosted cluster are updated from its management cluster, apart from this update.',
          )}
        </div>
      )}
      {pools.length > 0 && (
        <div>
          {pools.map((pool) => (
            <PoolRow
              key={pool.name}
              pool={pool}
              systems={software.get(pool.name)?.systems ?? []}
              assessment={assessment}
            />
          ))}
        </div>
      )}
      {update.nodes.length > 0 && <NodeTable assessment={assessment} software={software} />}
    </Section>
  );
}
