import { conditionIf, conditionsOf } from '../../cluster/conditions';
import { consolePath, podsPath } from '../../cluster/console-paths';
import { errorIn } from '../../cluster/messages/errors';
import { configAtFaultIn } from '../../cluster/messages/render-failure';
import type { Condition } from '../../cluster/objects';
import { MACHINE_CONFIG_NAMESPACE } from '../../cluster/queries';
import { poolResource } from '../../cluster/resource';
import { MACHINE_CONFIG } from '../../cluster/run-levels';
import type { PoolStatus } from '../../update/pools';
import { isApplying, isRollingNodes, type Update } from '../../update/update';
import type { Context, Draft, Severity, Step } from '../finding';
import type { Worded } from './actions/action';
import { oc, ocOn } from './commands';
import { errorAdvice } from './errors';
import type { Advice } from './errors/advice';

/** Pools matter from the last run level on. */
export const hasReachedPools = (update: Update): boolean =>
  isRollingNodes(update) ||
  update.operators.some(({ name, state }) => name === MACHINE_CONFIG && state === 'updating');

/** A fault in a pool stops nothing before the update gets there, so until then it is a warning of what is ahead. */
export function poolFaultSeverity(severity: Severity, update: Update): Pick<Draft, 'severity' | 'advisory'> {
  if (hasReachedPools(update) && update.kind !== 'install') return { severity };
  return { severity: severity === 'info' || update.kind === 'install' ? 'info' : 'warning', advisory: true };
}

/** Any degraded pool holds machine-config back; after that, only a pool with work left matters. */
export const isPoolAwaited = (pool: PoolStatus | undefined, update: Update): boolean =>
  isApplying(update) || !pool || (pool.unfinished && !pool.paused);

export function lookAtPool(pool: PoolStatus, { t }: Context): Step {
  const resource = poolResource(pool);
  return {
    text: t('Read the conditions of the MachineConfigPool'),
    url: consolePath(resource),
    command: ocOn('describe', resource),
  };
}

/** `Degraded` is only the sum of the specific conditions, and its own message may be empty. */
export const degradedConditions = ({ pool }: PoolStatus): Condition[] =>
  conditionsOf(pool).filter(({ type, status }) => type.endsWith('Degraded') && status === 'True');

/** The labels are on the build's Job, and not on its pod. */
export const findBuildJob = ({ name }: PoolStatus, { t }: Context): Step => ({
  text: t('Find the build Job, and read the log of its pod'),
  url: podsPath(MACHINE_CONFIG_NAMESPACE),
  command: oc(
    '-n',
    MACHINE_CONFIG_NAMESPACE,
    'get',
    'jobs',
    '-l',
    `machineconfiguration.openshift.io/target-machine-config-pool=${name}`,
  ),
});

export const resumePool = (pool: PoolStatus): Step => ({ action: 'resume-pool', pool });

export const listConfigs = (text: string): Worded => ({
  text,
  command: oc('get', 'machineconfigs', '--sort-by=.metadata.creationTimestamp'),
});

/** What to do about a pool whose MachineConfigs cannot be rendered. */
export function renderAdvice({ pool }: PoolStatus, { t }: Context): Advice | undefined {
  const condition = conditionIf(pool, 'RenderDegraded', 'True');
  if (!condition) return undefined;
  const name = configAtFaultIn(condition.message);
  const fix = name
    ? {
        text: t('Correct MachineConfig {{name}}, or what generates it. Delete it only if you added it', {
          name,
        }),
        command: ocOn('get', { kind: 'MachineConfig', name }, '-o', 'yaml'),
      }
    : listConfigs(t('Find the MachineConfig that made the change, and revert it'));
  const keep = { text: t('Never delete a MachineConfig named rendered-*. The nodes need those to update.') };
  return (
    errorAdvice(errorIn(condition.message), {}, t) ?? {
      meaning: '',
      steps: [{ action: 'change-configuration', setting: 'nodes', ...fix }, keep],
    }
  );
}

/** The controller picks nodes, drains them and uncordons them. */
export const readControllerLog = (text: string): Step => ({
  text,
  url: podsPath(MACHINE_CONFIG_NAMESPACE),
  command: oc(
    '-n',
    MACHINE_CONFIG_NAMESPACE,
    'logs',
    'deployment/machine-config-controller',
    '-c',
    'machine-config-controller',
    '--tail=100',
  ),
});

export const invalidLimitText = (
  { name, invalidMaxUnavailable: value }: PoolStatus,
  { t }: Context,
): Pick<Draft, 'title' | 'detail'> => ({
  title: t('MachineConfigPool {{name}} has an invalid Max unavailable', { name }),
  detail: t(
    'Its maxUnavailable is the text "{{value}}". The controller takes a number or a percentage, so it starts no node, and says so only in its log.',
    { value },
  ),
});
