import { changedAt, conditionIf } from '../../../cluster/conditions';
import { isWorking } from '../../../cluster/node-config';
import {
  nodeResource,
  operatorResource,
  poolResource,
  type Resource,
  VERSION_RESOURCE,
} from '../../../cluster/resource';
import { type Gap, gapsIn } from '../../../evidence/reader';
import { groupBy } from '../../../shared/ordering';
import { earliest, latest, minutesBetween, type Time } from '../../../shared/time';
import { stepStartedAt } from '../../../update/node-steps';
import { isMoving } from '../../../update/nodes';
import { levelsBelowEndedAt } from '../../../update/operator-times';
import { levelMinutes } from '../../../update/plan';
import { poolLastMoved } from '../../../update/pools';
import type { Context } from '../../finding';
import { USUAL_MINUTES } from '../../grace';
import { isFromReboots } from '../../operator-health';
import { progressOf, reportsOwnRollout } from '../../operator-progress';

/** Something that the update waits for. */
interface Wait {
  subject: Resource;
  since: Time;
  usualMinutes: number;
  /** What would show whether it is stuck, and has not been read. */
  gaps: Gap[];
}

function nodeWaits({ update, evidence }: Context): Wait[] {
  const lastMoves = new Map(update.pools.map((pool) => [pool.name, poolLastMoved(pool)]));
  const drains = new Map(evidence.drains.map((drain) => [drain.node, drain]));
  const migrations = groupBy(evidence.migrations, ({ blocker }) => blocker.node);
  return update.nodes.filter(isMoving).map((node): Wait => {
    const subject = nodeResource(node);
    const { ready, readyChangedAt, cordonedAt } = node.config;
    // A pool starts a node as soon as it has room, so an undated step is no younger than its pool's last one.
    const undated = lastMoves.get(node.pool ?? '');
    const drain = drains.get(node);
    if (drain) {
      const gaps = [...drain.gaps, ...(migrations.get(node) ?? []).flatMap((migration) => migration.gaps)];
      return { subject, since: drain.since ?? undated, usualMinutes: USUAL_MINUTES.drain, gaps };
    }
    if (!ready)
      return {
        subject,
        since: readyChangedAt,
        usualMinutes: USUAL_MINUTES.reboot,
        gaps: evidence.certificates.gaps,
      };
    const seen = evidence.nodes.get(node.name);
    // A daemon begins within seconds, so a node that has not may have waited since the start while others passed.
    const pool = update.pools.find(({ name }) => name === node.pool);
    const pickedAt = pool && pool.maxUnavailable > 1 && !isWorking(node.node) ? pool.startedAt : undated;
    const begun = stepStartedAt(node, update, seen?.records) ?? cordonedAt ?? pickedAt;
    return {
      subject,
      since: latest([begun, readyChangedAt]),
      usualMinutes: USUAL_MINUTES.step,
      gaps: seen ? gapsIn(seen.pods) : [],
    };
  });
}

const poolWaits = ({ evidence: { poolController } }: Context): Wait[] =>
  poolController.stillPools
    .filter((pool) => pool.targeted && !pool.build && !pool.nodes.some(isMoving))
    .map((pool) => ({
      subject: poolResource(pool),
      since: poolLastMoved(pool),
      usualMinutes: USUAL_MINUTES.step,
      gaps: poolController.gaps,
    }));

function operatorWaits(context: Context): Wait[] {
  const { update, evidence } = context;
  if (update.kind === 'install') return [];
  return [...evidence.operators.values()].flatMap((seen): Wait[] => {
    const { status, gaps, reachedAt } = seen;
    const { state, trouble, level } = status;
    if (progressOf(seen, context) || reportsOwnRollout(seen)) return [];
    const subject = operatorResource(status);
    if (state === 'updating') {
      const usualMinutes = Math.min(
        USUAL_MINUTES.longestOperator,
        Math.max(USUAL_MINUTES.step, levelMinutes(level, update)),
      );
      // Without its pod the time of its start is a guess that errs late, which is no ground for reassurance.
      return [
        {
          subject,
          since: seen.newPodAt ?? earliest([reachedAt, levelsBelowEndedAt(status, update)]),
          usualMinutes,
          gaps,
        },
      ];
    }
    if (!trouble || isFromReboots(trouble, context)) return [];
    return [
      {
        subject,
        since: latest([changedAt(trouble), update.startedAt]),
        usualMinutes: USUAL_MINUTES.step,
        gaps,
      },
    ];
  });
}

function releaseWaits({ update, evidence }: Context): Wait[] {
  if (update.stage !== 'release' || update.request?.refusal) return [];
  const since = changedAt(conditionIf(update.version, 'ReleaseAccepted', 'Unknown'));
  return [
    {
      subject: VERSION_RESOURCE,
      since,
      usualMinutes: USUAL_MINUTES.step,
      gaps: evidence.versionOperator.gaps,
    },
  ];
}

/** The waits that are past their usual time while their evidence is out of sight. */
export const unverifiedWaits = (context: Context): Wait[] =>
  [releaseWaits, operatorWaits, nodeWaits, poolWaits]
    .flatMap((waitsOf) => waitsOf(context))
    .filter(
      ({ since, usualMinutes, gaps }) =>
        gaps.length > 0 && since !== undefined && minutesBetween(since, context.now) >= usualMinutes,
    );
