import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { AttentionCount, isUnderWay, StageStatusLine } from '../Status';
import { FoldedSection } from '../sections';
import { useTranslate } from '../useTranslate';
import { NodeTable } from './NodeTable';
import { Pool } from './Pool';

export function NodesSection({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const t = useTranslate();
  const { nodes, topology } = assessment;
  const pools = assessment.pools.filter(({ total }) => total > 0);
  if (pools.length + nodes.length === 0) return null;
  const stages = assessment.stages.filter(({ id }) => id === 'control-plane-nodes' || id === 'worker-nodes');

  const summary = (
    <>
      {stages.length === 0 &&
        t('{{count}} nodes', { count: nodes.length, defaultValue_one: '{{count}} node' })}
      {stages.map(({ id, title, state, count }) => (
        <span key={id} className="update-status-plugin-status">
          <span className="update-status-plugin-subtle">{title}</span>
          <StageStatusLine state={state} count={count} />
        </span>
      ))}
      <AttentionCount count={nodes.filter(({ blame }) => blame).length} />
    </>
  );
  return (
    <FoldedSection
      id="node"
      title={t('Nodes')}
      summary={summary}
      isCurrent={stages.some(({ state }) => isUnderWay(state))}
    >
      {topology === 'hosted' && (
        <div>
          {t(
            'The nodes of a hosted cluster are updated from its management cluster, apart from its control plane.',
          )}
        </div>
      )}
      {pools.length > 0 && (
        <div>
          {pools.map((pool) => (
            <Pool key={pool.name} pool={pool} />
          ))}
        </div>
      )}
      {nodes.length > 0 && (
        <NodeTable topology={topology} nodes={nodes} pools={pools.map(({ name }) => name)} />
      )}
    </FoldedSection>
  );
}
