import { Label, Progress } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { consolePath } from '../../cluster/console-paths';
import { durationText, nameList } from '../../cluster/format';
import { poolResource } from '../../cluster/resource';
import { MINUTE } from '../../cluster/time';
import { maxUnavailableCommand } from '../../findings/advice/pools';
import type { PoolSoftware } from '../../update/node-software';
import { likelyNext, type PoolStatus } from '../../update/pools';
import { Facts } from '../Facts';
import { Steps } from '../findings/Steps';
import { Status, type Tone } from '../Status';
import { UrlLink } from '../text/links';
import { Fold } from '../text/More';
import { useTimeFormat } from '../useTimeFormat';
import { NodeMap } from './NodeMap';
import { shortOs } from './software-text';

interface PoolRowProps {
  pool: PoolStatus;
  systems: PoolSoftware['systems'];
  assessment: Assessment;
}

const SYSTEMS_SHOWN = 4;

function buildStatus({ build }: PoolStatus, { t }: Assessment): [Tone, string] {
  if (!build || build.state === 'waiting') return ['waiting', t('Waiting')];
  if (build.state === 'failed') return ['danger', t('Failed')];
  return build.state === 'built' ? ['done', t('Built')] : ['running', t('Building')];
}

function SpeedUp({
  pool,
  assessment: { estimate, t },
}: Omit<PoolRowProps, 'systems'>): React.ReactElement | null {
  const speedUp = estimate?.pools.get(pool.name)?.speedUp;
  if (!speedUp) return null;
  const { maxUnavailable, savedMinutes } = speedUp;
  const step = {
    text: t('Raise maxUnavailable, if the other nodes have room for the workloads of those that are out'),
    command: maxUnavailableCommand(pool, maxUnavailable),
    disruptive: true,
  };
  return (
    <Fold
      title={t('Updating {{maxUnavailable}} nodes at once would save about {{time}}', {
        maxUnavailable,
        time: durationText(savedMinutes, t),
      })}
      testId="speed-up"
    >
      {() => <Steps steps={[step]} />}
    </Fold>
  );
}

export function PoolRow({ pool, systems, assessment }: PoolRowProps): React.ReactElement {
  const { estimate, now, t } = assessment;
  const { name, done, total, unfinished } = pool;
  const time = useTimeFormat();
  const minutes = estimate?.pools.get(name)?.minutes;
  const count = t('{{done}} of {{total}}', { done, total });
  const [buildTone, buildText] = buildStatus(pool, assessment);
  const next = React.useMemo(() => likelyNext(pool).map((node) => node.name), [pool]);
  return (
    <div className="update-status-plugin-pool" data-test="pool" data-name={name}>
      <div className="update-status-plugin-stack update-status-plugin-stack--tight">
        <div className="update-status-plugin-row">
          <strong>
            <UrlLink url={consolePath(poolResource(pool))}>{name}</UrlLink>
          </strong>
          {pool.controlPlane && <Label isCompact>{t('Control plane')}</Label>}
          {pool.paused && (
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
          variant={done === total ? 'success' : undefined}
          aria-label={t('Updated nodes of pool {{name}}', { name })}
        />
        {pool.nodes.length > 0 && <NodeMap nodes={pool.nodes} />}
      </div>
      <div className="update-status-plugin-stack update-status-plugin-stack--tight">
        <Facts
          inRow
          facts={[
            [t('At once'), String(pool.maxUnavailable), 'at-once'],
            [
              t('OS'),
              systems.length > 0 &&
                systems
                  .slice(0, SYSTEMS_SHOWN)
                  .map(({ osImage, count: number }) => (
                    <div key={osImage}>{t('{{number}} on {{os}}', { number, os: shortOs(osImage) })}</div>
                  )),
              'systems',
            ],
            [
              t('Image build'),
              pool.layered && unfinished && <Status key="build" tone={buildTone} text={buildText} />,
              'os-build',
            ],
            [
              t('Finishes'),
              minutes !== undefined && t('around {{time}}', { time: time.near(now + minutes * MINUTE, now) }),
              'pool-finish',
            ],
            [t('Likely next'), nameList(next, t), 'likely-next'],
          ]}
        />
        <SpeedUp pool={pool} assessment={assessment} />
      </div>
    </div>
  );
}
