import { conditionIf } from '../cluster/conditions';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import type { OperatorEvidence } from '../evidence/operators';
import { durationText } from '../shared/format';
import { ifAfter, MINUTE, minutesBetween } from '../shared/time';
import type { Translate } from '../shared/translate';
import type { OperatorStatus } from '../update/operators';
import { poolLastMoved } from '../update/pools';
import type { Context } from './finding';
import { ADVANCING_MINUTES, GRACE } from './grace';
import { listOf } from './phrases';

/** Says how an operator is seen to move, pod by pod or node by node. Undefined when nothing shows that it does. */
export function progressOf(
  { status, lastPodReplacedAt, rollingDaemonSets: [rolling] }: OperatorEvidence,
  { update, now, t }: Context,
): string | undefined {
  const ago = (time: number): string => durationText(minutesBetween(time, now), t);
  const pool =
    status.name === MACHINE_CONFIG
      ? update.pools.find(({ controlPlane, targeted }) => controlPlane && targeted)
      : undefined;
  if (pool) {
    const moved = ifAfter(poolLastMoved(pool), now - GRACE.nodeDown.warn * MINUTE);
    return moved === undefined
      ? undefined
      : t('{{done}} of {{total}} control plane nodes are updated, and the last change was {{time}} ago.', {
          done: pool.done,
          total: pool.total,
          time: ago(moved),
        });
  }
  const replaced = ifAfter(lastPodReplacedAt, now - ADVANCING_MINUTES * MINUTE);
  if (replaced === undefined) return undefined;
  if (!rolling) return t('It last replaced a pod {{time}} ago.', { time: ago(replaced) });
  return t('DaemonSet {{name}} has updated {{done}} of {{total}} pods, the last {{time}} ago.', {
    name: rolling.metadata.name,
    done: rolling.status?.updatedNumberScheduled ?? 0,
    total: rolling.status?.desiredNumberScheduled,
    time: ago(replaced),
  });
}

/** The network operator turns Degraded after 10 still minutes, so where its pods cannot be read its own report will do. */
export const reportsOwnRollout = ({ status, podReadings }: OperatorEvidence): boolean =>
  status.name === 'network' &&
  !status.trouble &&
  conditionIf(status.operator, 'Progressing', 'True')?.message?.includes('update is rolling out') === true &&
  podReadings.every(({ state }) => state !== 'ready');

export const updatingOperators = ({ evidence }: Context): OperatorEvidence[] =>
  [...evidence.operators.values()].filter(({ status }) => status.state === 'updating');

/** An operator can report the new version well before what it runs does. */
export function laggingSentence({ laggingOperands }: OperatorStatus, t: Translate): string | undefined {
  if (laggingOperands.length === 0) return undefined;
  return t('The Operator reports the new version, but its operands {{names}} do not yet.', {
    count: laggingOperands.length,
    names: listOf(laggingOperands, t),
    defaultValue_one: 'The Operator reports the new version, but its operand {{names}} does not yet.',
  });
}
