import * as React from 'react';
import { Label, Progress } from '@patternfly/react-core';
import type { NodeRow, PoolRow } from '../../../assessment/rows';
import { countText, phaseLabels, shortOs } from '../../../assessment/wording';
import { consolePath } from '../../../cluster/console-paths';
import { poolResource } from '../../../cluster/resource';
import { groupBy } from '../../../shared/ordering';
import { nameList } from '../../../shared/text';
import { barVariant, FindingLine, STATE_ORDER, Status, toneOf } from '../Status';
import { Steps } from '../findings/Findings';
import { Facts, Fold } from '../sections';
import { UrlLink } from '../text/links';
import { useClock } from '../time';
import { useTranslate } from '../useTranslate';
import { drawerChanges, useViewState } from '../useViewState';
import './nodes.css';

const MAX_SQUARES = 120;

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

function NodeMap({ pool, nodes, hasLegend }: NodeMapProps): React.ReactElement {
  const t = useTranslate();
  const view = useViewState();
  const phases = phaseLabels(t);
  // In a large pool a square stands for several nodes, so that the map's cost does not grow with the pool.
  const perSquare = Math.ceil(nodes.length / MAX_SQUARES);
  // A node is in the group of its phase, or of the severity of the finding that names it.
  const byGroup = React.useMemo(
    () => groupBy(nodes, ({ phase, mark }) => (mark && phase !== 'failed' ? mark.severity : phase)),
    [nodes],
  );
  const groups = Array.from(byGroup, ([id, members]) =>
    id === 'danger' || id === 'warning'
      ? { id, members, phase: t('Needs attention'), filter: 'trouble' }
      : { id, members, phase: phases[id], filter: id },
  ).sort((a, b) => STATE_ORDER.indexOf(a.id) - STATE_ORDER.indexOf(b.id));
  const squares = groups.flatMap(({ id, phase, filter, members }) => {
    // A small group in a large pool is usually the one that matters, so each of its nodes keeps a square.
    if (perSquare === 1 || members.length <= MAX_SQUARES / 10)
      return members.map(({ name }) => {
        const label = t('{{name}}: {{phase}}', { name, phase });
        return { key: name, id, label, changes: drawerChanges('node', name) };
      });
    const changes = { ...view.allRowsOf('node'), nodePool: pool, nodePhase: filter };
    const length = Math.ceil(members.length / perSquare);
    // The label has no count, since that would change every square whenever one node changes.
    return Array.from({ length }, (_, index) => ({ key: `${id}/${index}`, id, label: phase, changes }));
  });
  return (
    <div className="update-status-plugin-tight-stack" data-test="node-map">
      <div
        role="toolbar"
        aria-label={t('Nodes of {{name}}', { name: pool })}
        className="update-status-plugin-map"
        onKeyDown={moveFocus}
      >
        {squares.map(({ key, id, label, changes }, index) => (
          <button
            key={key}
            type="button"
            tabIndex={index === 0 ? 0 : -1}
            title={label}
            aria-label={label}
            className={`update-status-plugin-map__square update-status-plugin-map__square--${toneOf(id)}`}
            onClick={() => view.go(changes)}
          />
        ))}
      </div>
      {hasLegend && (
        <div className="update-status-plugin-row">
          {groups.map(({ id, phase, members: { length: number } }) => (
            <Status key={id} tone={toneOf(id)} text={t('{{phase}}: {{number}}', { phase, number })} />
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

const SYSTEMS_SHOWN = 4;

function PoolFacts({ pool }: { pool: PoolRow }): React.ReactElement {
  const t = useTranslate();
  const clock = useClock();
  const { maxUnavailable, systems, build, expectedEnd, likelyNext, speedUp } = pool;
  const builds = { waiting: t('Waiting'), building: t('Building'), built: t('Built'), failed: t('Failed') };
  const systemLines = systems
    .slice(0, SYSTEMS_SHOWN)
    .map(({ osImage, count: number }) => (
      <div key={osImage}>{t('{{number}} on {{os}}', { number, os: shortOs(osImage) })}</div>
    ));
  return (
    <div className="update-status-plugin-tight-stack update-status-plugin-pool__more">
      <FindingLine mark={pool.mark} />
      <Facts
        inRow
        facts={[
          [t('Max unavailable'), maxUnavailable?.toString(), 'at-once'],
          [t('OS'), systems.length > 0 && systemLines, 'systems'],
          [
            t('Image build'),
            build && <Status key="build" tone={toneOf(build)} text={builds[build]} />,
            'os-build',
          ],
          [
            t('Finishes'),
            expectedEnd !== undefined && t('around {{time}}', { time: clock.near(expectedEnd) }),
            'pool-finish',
          ],
          [t('Likely next'), nameList(likelyNext, t), 'likely-next'],
        ]}
      />
      {speedUp && (
        <Fold title={speedUp.title} testId="speed-up">
          <Steps steps={speedUp.steps} />
        </Fold>
      )}
    </div>
  );
}

/** One line once it has finished. */
export function Pool({ pool, isWhole = false }: { pool: PoolRow; isWhole?: boolean }): React.ReactElement {
  const t = useTranslate();
  const { name, state, done, total, paused, nodes } = pool;
  const count = countText(done, total, t);
  const hasFacts = isWhole || state !== 'done';
  return (
    <div className="update-status-plugin-pool" data-test="pool" data-name={name} data-state={state}>
      <div className="update-status-plugin-row">
        <strong className="update-status-plugin-resource">
          <UrlLink url={pool.isNodePool ? undefined : consolePath(poolResource(pool))}>{name}</UrlLink>
        </strong>
        {paused && (
          <Label isCompact color="yellow">
            {t('Paused')}
          </Label>
        )}
      </div>
      <Progress
        size="sm"
        className="update-status-plugin-pool__bar"
        value={done}
        max={total}
        label={count}
        valueText={count}
        measureLocation="outside"
        variant={barVariant(toneOf(state))}
        aria-label={t('Updated nodes of {{name}}', { name })}
      />
      {nodes.length > 0 && <NodeMap pool={name} nodes={nodes} hasLegend={hasFacts} />}
      {hasFacts && <PoolFacts pool={pool} />}
    </div>
  );
}
