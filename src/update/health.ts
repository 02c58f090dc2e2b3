// What is unwell at this moment, whatever the stage.
import { changedAt, conditionIf } from '../cluster/conditions';
import { failuresIn } from '../cluster/messages/failing';
import type { Condition } from '../cluster/objects';
import { isWindowsNode } from '../cluster/pool-membership';
import {
  nodeResource,
  operatorResource,
  poolResource,
  VERSION_RESOURCE,
  type Resource,
} from '../cluster/resource';
import { cordonManager } from '../cluster/safeguards';
import { minutesBetween, type Time } from '../cluster/time';
import type { NodeStatus } from './nodes';
import type { Update } from './update';

export interface Unwell {
  resource: Resource;
  since: Time;
}

/** A new machine reboots into its pool's config, and so may be unready for as long as a slow reboot. */
const JOINING_MINUTES = 25;

/** It is not Ready, and neither joining nor being removed. No update touches a Windows node. */
export function isDown({ node, config }: NodeStatus, { topology }: Update, now: number): boolean {
  if (config.ready || isWindowsNode(node) || cordonManager(node) === 'autoscaler') return false;
  // On a hosted cluster a new node may be all that is left of a rollout.
  const hasNoConfigYet = topology !== 'hosted' && config.current === undefined;
  return !hasNoConfigYet || minutesBetween(config.createdAt ?? 0, now) >= JOINING_MINUTES;
}

/** The condition blames only Operators that were read. They speak for themselves, and it follows them by minutes. */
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
    ...nodes
      .filter((node) => node.phase === 'failed' || isDown(node, update, now))
      .map((node) => ({ resource: nodeResource(node), since: node.config.readyChangedAt })),
    ...operators
      .filter(({ health }) => health !== 'healthy')
      .map((status) => ({ resource: operatorResource(status), since: changedAt(status.trouble) })),
    ...pools.flatMap((pool) => {
      const degraded = conditionIf(pool.pool, 'Degraded', 'True');
      return degraded ? [{ resource: poolResource(pool), since: changedAt(degraded) }] : [];
    }),
    ...(failing && !blamesOnlyOperators(failing, update)
      ? [{ resource: VERSION_RESOURCE, since: changedAt(failing) }]
      : []),
  ];
}
