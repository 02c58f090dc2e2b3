import * as React from 'react';
import { phaseLabels } from '../../../assessment/labels';
import type { NodeRow } from '../../../assessment/node-rows';
import { groupBy } from '../../../shared/ordering';
import type { NodePhase } from '../../../update/nodes';
import { PHASE_TONES, Status, type Tone } from '../Status';
import { useTranslate } from '../useTranslate';
import { ALL_NODES, drawerChanges, useViewState } from '../useViewState';

const MAX_SQUARES = 120;
const TONE_ORDER: Tone[] = ['done', 'running', 'danger', 'warning', 'waiting', 'paused', 'unknown', 'none'];

/** The nodes of one phase, or those that a finding of one severity is about. */
interface NodeGroup {
  tone: Tone;
  /** The value of the node table's phase filter that lists them. */
  filter: NodePhase | 'trouble';
  nodes: NodeRow[];
  /** The one node of each square, or undefined where a square stands for several. */
  squares: (NodeRow | undefined)[];
}

/** In a large pool a square stands for several nodes, so that the map's cost does not grow with the pool. */
function mapSquares(nodes: readonly NodeRow[]): { groups: NodeGroup[]; perSquare: number } {
  const perSquare = Math.ceil(nodes.length / MAX_SQUARES);
  const byKey = groupBy(nodes, ({ phase, blame }) => (blame && phase !== 'failed' ? blame.severity : phase));
  const keys = [...(Object.keys(PHASE_TONES) as NodePhase[]), 'danger', 'warning'] as const;
  const groups = keys.flatMap((key): NodeGroup[] => {
    const members = byKey.get(key);
    if (!members) return [];
    const isTrouble = key === 'danger' || key === 'warning';
    // A small group in a large pool is usually the one that matters, so each of its nodes keeps a square.
    const isOneEach = perSquare === 1 || members.length <= MAX_SQUARES / 10;
    return [
      {
        tone: isTrouble ? key : PHASE_TONES[key],
        filter: isTrouble ? 'trouble' : key,
        nodes: members,
        squares: isOneEach
          ? members
          : Array<undefined>(Math.ceil(members.length / perSquare)).fill(undefined),
      },
    ];
  });
  return {
    groups: groups.sort((a, b) => TONE_ORDER.indexOf(a.tone) - TONE_ORDER.indexOf(b.tone)),
    perSquare,
  };
}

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
  const groupLabel = ({ filter }: NodeGroup): string =>
    filter === 'trouble' ? t('Needs attention') : phases[filter];
  const legendText = (group: NodeGroup): string =>
    t('{{phase}}: {{number}}', { phase: groupLabel(group), number: group.nodes.length });
  const squares = groups.flatMap((group) =>
    group.squares.map((node, index) => ({
      key: node?.name ?? `${group.tone}/${group.filter}/${index}`,
      tone: group.tone,
      // The label has no count, since that would change every square whenever one node changes.
      label: node
        ? t('{{name}}: {{phase}}', { name: node.name, phase: groupLabel(group) })
        : groupLabel(group),
      open: () =>
        view.go(
          node ? drawerChanges('node', node.name) : { ...ALL_NODES, nodePool: pool, nodePhase: group.filter },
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
            <Status key={`${group.tone}/${group.filter}`} tone={group.tone} text={legendText(group)} />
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
