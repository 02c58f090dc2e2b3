import { changedAt, conditionOf } from '../cluster/conditions';
import type { Alert } from '../cluster/objects';
import { ALERTS } from '../cluster/queries';
import type { Time } from '../shared/time';
import { isMoving } from '../update/nodes';
import type { OperatorEvidence } from './operators';
import { hasLasted, isPreflight, type Reader, type Reading } from './reader';

/** The alerts about an update fire no sooner than this. */
const FIRST_ALERT_MINUTES = 5;

/** Prometheus is asked only before an update, and while something in one looks wrong. */
export function readAlerts(operators: ReadonlyMap<string, OperatorEvidence>, reader: Reader): Reading<Alert> {
  const { update, now } = reader;
  const isOld = (since: Time): boolean => since !== undefined && hasLasted(since, FIRST_ALERT_MINUTES, now);
  const isWanted =
    isPreflight(reader) ||
    update.request?.refusal !== undefined ||
    (conditionOf(update.version, 'Failing')?.status ?? 'False') !== 'False' ||
    update.operators.some(({ trouble }) => isOld(changedAt(trouble))) ||
    [...operators.values()].some(({ faults }) => faults.some(({ since }) => isOld(since))) ||
    update.nodes.some(
      (node) =>
        node.phase === 'failed' ||
        (!node.config.ready && isOld(node.config.readyChangedAt)) ||
        (isMoving(node) && isOld(node.since)),
    );
  return reader.ask(ALERTS, isWanted);
}
