import { ADD_ON_ADVICE, ADD_ON_CHECKS } from './add-ons';
import type { Advice, Checks } from './advice';
import { ALERT_ADVICE, ALERT_CHECKS } from './alerts';
import { BUDGET_ADVICE } from './budgets';
import { CERTIFICATE_ADVICE } from './certificates';
import { DRAIN_ADVICE, DRAIN_CHECKS } from './drains';
import { MIRROR_ADVICE, MIRROR_CHECKS } from './mirror';
import { NODE_CHECKS, NODE_HEALTH_ADVICE } from './node-health';
import { NODE_SOFTWARE_ADVICE, NODE_SOFTWARE_CHECKS } from './node-software';
import { NODE_UPDATE_ADVICE } from './node-updates';
import { OPERATOR_ADVICE, OPERATOR_CHECKS } from './operators';
import { PAUSE_ADVICE } from './pauses';
import { PLATFORM_ADVICE, PLATFORM_CHECKS } from './platform';
import { POOL_ADVICE, POOL_CHECKS } from './pools';
import { RELEASE_ADVICE, RELEASE_CHECKS } from './release';
import { REPLACEMENT_ADVICE } from './replacements';
import { REQUEST_ADVICE } from './request';
import { TARGET_ADVICE, TARGET_CHECKS } from './target';
import { MINOR_UPDATE_ADVICE, MINOR_UPDATE_CHECKS } from './upgradeable';
import { VM_ADVICE } from './virtual-machines';
import { WAIT_ADVICE } from './waits';
import { WINDOW_ADVICE, WINDOW_CHECKS } from './window';
import { WORKLOAD_ADVICE } from './workloads';

export const ADVICE: Required<Advice> = {
  ...NODE_HEALTH_ADVICE,
  ...CERTIFICATE_ADVICE,
  ...NODE_UPDATE_ADVICE,
  ...POOL_ADVICE,
  ...PAUSE_ADVICE,
  ...BUDGET_ADVICE,
  ...VM_ADVICE,
  ...DRAIN_ADVICE,
  ...REPLACEMENT_ADVICE,
  ...OPERATOR_ADVICE,
  ...WORKLOAD_ADVICE,
  ...REQUEST_ADVICE,
  ...RELEASE_ADVICE,
  ...WAIT_ADVICE,
  ...TARGET_ADVICE,
  ...WINDOW_ADVICE,
  ...MINOR_UPDATE_ADVICE,
  ...ALERT_ADVICE,
  ...MIRROR_ADVICE,
  ...PLATFORM_ADVICE,
  ...NODE_SOFTWARE_ADVICE,
  ...ADD_ON_ADVICE,
};

/** In the order in which they are shown. */
export const CHECKS: Checks = {
  ...TARGET_CHECKS,
  ...WINDOW_CHECKS,
  ...MIRROR_CHECKS,
  ...ALERT_CHECKS,
  ...RELEASE_CHECKS,
  ...OPERATOR_CHECKS,
  ...PLATFORM_CHECKS,
  ...POOL_CHECKS,
  ...NODE_CHECKS,
  ...NODE_SOFTWARE_CHECKS,
  ...ADD_ON_CHECKS,
  ...DRAIN_CHECKS,
  ...MINOR_UPDATE_CHECKS,
};

/** The id of the check that each problem belongs to. */
export const CHECK_OF: ReadonlyMap<string, string> = new Map(
  Object.entries(CHECKS).flatMap(([id, { problems = [id] }]) =>
    problems.map((problem) => [problem, id] as const),
  ),
);
