import { ADD_ON_ADVICE } from './add-ons';
import type { Advice } from './advice';
import { ALERT_ADVICE } from './alerts';
import { BUDGET_ADVICE } from './budgets';
import { CERTIFICATE_ADVICE } from './certificates';
import { DRAIN_ADVICE } from './drains';
import { NODE_HEALTH_ADVICE } from './node-health';
import { NODE_UPDATE_ADVICE } from './node-updates';
import { OPERATOR_ADVICE } from './operators';
import { PAUSE_ADVICE } from './pauses';
import { PLATFORM_ADVICE } from './platform';
import { POOL_ADVICE } from './pools';
import { RELEASE_ADVICE } from './release';
import { REPLACEMENT_ADVICE } from './replacements';
import { REQUEST_ADVICE } from './request';
import { TARGET_ADVICE } from './target';
import { MINOR_UPDATE_ADVICE } from './upgradeable';
import { VM_ADVICE } from './virtual-machines';
import { WAIT_ADVICE } from './waits';
import { WINDOW_ADVICE } from './window';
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
  ...PLATFORM_ADVICE,
  ...ADD_ON_ADVICE,
};
