import * as React from 'react';
import { phaseLabels } from '../../../assessment/labels';
import type { NodeRow } from '../../../assessment/node-rows';
import { Status } from '../Status';
import { nodeFilterOf } from '../tables/filter-links';
import { drawerOf } from '../text/links';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';
import { mapSquares, type NodeGroup } from './map-squares';

/** The map is one stop for the Tab key, and the arrow keys move between its squares. */
function moveFocus({ key, target }: React.KeyboardEvent): void {
  const square = target as HTMLElement;
  const next = { ArrowRight: square.nextElementSibling, ArrowLeft: square.previousElementSibling }[key];
  if (next instanceof HTMLElement) next.focus();
}

interface NodeMapProps {
  pool: string;
  nodes: readonly NodeRow[];
  hasLegend: boolean;
}

export function NodeMap({ pool, nodes, hasLegend }: NodeMapProps): React.ReactElement {
  const t = useTranslate();
  const view = useViewState();
  const { groups, perSquare } = React.useMemo(() => mapSquares(nodes), [nodes]);
  const phases = phaseLabels(t);
  const labelOf = ({ filter }: NodeGroup): string =>
    filter === 'trouble' ? t('Needs attention') : phases[filter];
  const countOf = (group: NodeGroup): string =>
    t('{{phase}}: {{number}}', { phase: labelOf(group), number: group.nodes.length });
  const squares = groups.flatMap((group) =>
    group.squares.map((node, index) => ({
      key: node?.name ?? `${group.tone}/${group.filter}/${index}`,
      tone: group.tone,
      // The count is in the legend. Here it would rewrite every square at each change.
      label: node ? t('{{name}}: {{phase}}', { name: node.name, phase: labelOf(group) }) : labelOf(group),
      open: () =>
        view.go(
          node ? drawerOf('node', node.name) : nodeFilterOf({ nodePool: pool, nodePhase: group.filter }),
        ),
    })),
  );
  return (
    <div className="update-status-plugin-stack update-status-plugin-stack--tight" data-test="node-map">
      <div
        role="toolbar"
        aria-label={t('Nodes of {{name}}', { name: pool })}
        className="update-status-plugin-map"
        onKeyDown={moveFocus}
      >
        {squares.map(({ key, tone, label, open }, index) => (
          <button
            key={key}
            type="button"
            tabIndex={index === 0 ? 0 : -1}
            title={label}
            aria-label={label}
            className={`update-status-plugin-map__square update-status-plugin-map__square--${tone}`}
            onClick={open}
          />
        ))}
      </div>
      {hasLegend && (
        <div className="update-status-plugin-row">
          {groups.map((group) => (
            <Status key={`${group.tone}/${group.filter}`} tone={group.tone} text={countOf(group)} />
          ))}
          {perSquare > 1 && (
            <span className="update-status-plugin-subtle">
              {t('Each square is up to {{number}} nodes', { number: perSquare })}
            </span>
          )}
        </div>
      )}
    </div>
  );
}
