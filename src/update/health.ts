// What is unwell at this moment, whatever the stage.
import { changedAt, conditionIf } from '../cluster/conditions';
import { failuresIn } from '../cluster/messages/failing';
import type { Condition } from '../cluster/objects';
import { isWindowsNode } from '../cluster/pool-membership';
import {
  nodeResource,
  operatorResource,
  poolResource,
  type Resource,
  VERSION_RESOURCE,
} from '../cluster/resource';
import { isAfter, minutesBetween, type Time } from '../shared/time';
import { isRecent } from './last-update';
import type { NodeStatus } from './nodes';
import type { Update } from './update';

export interface Unwell {
  resource: Resource;
  since: Time;
}

/** A new machine reboots into its pool's config, and so may be unready for as long as a slow reboot. */
const JOINING_MINUTES = 25;

/** No update touches a Windows node, and one that is being removed is not coming back. */
const isUnready = ({ node, config }: NodeStatus): boolean =>
  !config.ready && !isWindowsNode(node) && config.cordonManager !== 'autoscaler';

/** A new worker in a cluster that has Ready nodes. A control plane node never gets this allowance. */
const isJoining = ({ controlPlane, config }: NodeStatus, { nodes }: Update, now: number): boolean =>
  !controlPlane &&
  minutesBetween(config.createdAt ?? 0, now) < JOINING_MINUTES &&
  nodes.some((other) => other.config.ready);

export const isDown = (node: NodeStatus, update: Update, now: number): boolean =>
  isUnready(node) && !isJoining(node, update, now);

/** It was cordoned during a recent update, and no controller is working on it. Days later, a cordon is taken to be an admin's. */
export const isLeftCordoned = ({ node, config }: NodeStatus, { release }: Update, now: number): boolean =>
  config.cordoned &&
  config.step === 'settled' &&
  !isWindowsNode(node) &&
  config.cordonManager === undefined &&
  release.change !== 'install' &&
  isAfter(config.cordonedAt ?? now, release.startedAt) &&
  isRecent(release.completedAt, now);

function unwellNode(status: NodeStatus, update: Update, now: number): Unwell[] {
  const { phase, config } = status;
  const resource = nodeResource(status);
  // On a hosted cluster a new node may be all that is left of a rollout.
  const isOut = update.topology === 'hosted' ? isUnready(status) : isDown(status, update, now);
  if (isOut || phase === 'failed') return [{ resource, since: config.readyChangedAt }];
  return isLeftCordoned(status, update, now) ? [{ resource, since: config.cordonedAt }] : [];
}

/** The condition names only Operators that were read. Their own status is the better source, since it trails them by minutes. */
export function blamesOnlyOperators(failing: Condition, { operators }: Update): boolean {
  const failures = failuresIn(failing);
  const isRead = (name: string): boolean => operators.some((operator) => operator.name === name);
  return (
    failures.length > 0 &&
    failures.every(
      (failure) =>
        (failure.type === 'degraded' || failure.type === 'unavailable') && failure.operators.every(isRead),
    )
  );
}

export function unwellIn(update: Update, now: number): Unwell[] {
  const { version, operators, nodes, pools } = update;
  const failing = conditionIf(version, 'Failing', 'True');
  return [
    ...nodes.flatMap((node) => unwellNode(node, update, now)),
    ...operators
      .filter(({ health }) => health !== 'healthy')
      .map((status) => ({ resource: operatorResource(status), since: status.unhealthySince })),
    ...pools.flatMap((pool) => {
      const degraded = conditionIf(pool.pool, 'Degraded', 'True');
      return degraded ? [{ resource: poolResource(pool), since: changedAt(degraded) }] : [];
    }),
    ...(failing && !blamesOnlyOperators(failing, update)
      ? [{ resource: VERSION_RESOURCE, since: changedAt(failing) }]
      : []),
  ];
}
