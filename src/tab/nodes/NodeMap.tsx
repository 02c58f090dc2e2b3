import * as React from 'react';
import { groupBy } from '../../cluster/ordering';
import { phaseLabels } from '../../report/labels';
import type { NodePhase, NodeStatus } from '../../update/nodes';
import { PHASE_TONES, Status } from '../Status';
import { useTranslate } from '../useTranslate';

const MAX_CELLS = 120;

const Cells = React.memo(function Cells({
  phase,
  count,
}: {
  phase: NodePhase;
  count: number;
}): React.ReactElement {
  const className = `update-status-plugin-map__cell update-status-plugin-map__cell--${PHASE_TONES[phase]}`;
  return (
    <>
      {Array.from({ length: count }, (_, index) => (
        <span key={index} className={className} />
      ))}
    </>
  );
});

/** A square for each node, or in a large pool for each few, so that its cost does not grow with the pool. */
export function NodeMap({ nodes }: { nodes: readonly NodeStatus[] }): React.ReactElement {
  const t = useTranslate();
  const labels = phaseLabels(t);
  const byPhase = groupBy(nodes, ({ phase }) => phase);
  const counts = (Object.keys(PHASE_TONES) as NodePhase[])
    .map((phase) => ({ phase, count: byPhase.get(phase)?.length ?? 0 }))
    .filter(({ count }) => count > 0);
  const perCell = Math.ceil(nodes.length / MAX_CELLS);
  return (
    <div className="update-status-plugin-stack update-status-plugin-stack--tight" data-test="node-map">
      <div className="update-status-plugin-map" aria-hidden>
        {/* Rounded up, so that one failed node among thousands still shows. */}
        {counts.map(({ phase, count }) => (
          <Cells key={phase} phase={phase} count={Math.ceil(count / perCell)} />
        ))}
      </div>
      <div className="update-status-plugin-row">
        {counts.map(({ phase, count }) => (
          <Status
            key={phase}
            tone={PHASE_TONES[phase]}
            text={t('{{phase}}: {{number}}', { phase: labels[phase], number: count })}
          />
        ))}
        {perCell > 1 && (
          <span className="update-status-plugin-subtle">
            {t('Each square is up to {{number}} nodes', { number: perCell })}
          </span>
        )}
      </div>
    </div>
  );
}
