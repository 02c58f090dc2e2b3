import { Label, Progress } from '@patternfly/react-core';
import * as React from 'react';
import type { PoolRow } from '../../../assessment/rows';
import { countText, shortOs } from '../../../assessment/wording';
import { consolePath } from '../../../cluster/console-paths';
import { poolResource } from '../../../cluster/resource';
import { nameList } from '../../../shared/text';
import { Facts } from '../Facts';
import { barVariant, BlameLine, Status, toneOf } from '../Status';
import { Steps } from '../findings/Steps';
import { Fold } from '../sections';
import { UrlLink } from '../text/links';
import { useClock } from '../time';
import { useTranslate } from '../useTranslate';
import { NodeMap } from './NodeMap';
import './nodes.css';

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
      <BlameLine blame={pool.blame} />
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
