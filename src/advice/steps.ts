import { consolePath, podsPath } from '../cluster/console-paths';
import type { Host } from '../cluster/hosted';
import { lacksNamespace } from '../cluster/messages/objects';
import { VERSION_OPERATOR_NAMESPACE } from '../cluster/queries';
import { kindAndName, type Resource } from '../cluster/resource';
import { uniqueBy } from '../shared/ordering';
import type { Translate } from '../shared/text';
import type { PoolStatus } from '../update/update';
import { decide, type DecidedStep, type Proposal } from './actions';
import type { Context, Worded } from './actions/action';
import type { Setting } from './actions/cluster';
import { oc, ocNodeLog, ocOn } from './commands';

/** Something to read or to know, or a change. A change can only be proposed: the table of actions decides on it. */
export type Step = (Worded & { alternative?: boolean; action?: undefined }) | Proposal;

/** A bare text is a step with no command. One that does not apply is left out, as with `sentences`. */
export type Steps = readonly (Step | string | false | undefined)[];

export const applicable = (steps: Steps): Step[] =>
  steps.flatMap((step) => step || []).map((step) => (typeof step === 'string' ? { text: step } : step));

/** A step as the admin gets it. */
export type ShownStep = Omit<DecidedStep, 'command' | 'finishes'> & { command?: string };

export const inspect = (text: string, resource: Resource): Worded => ({
  text,
  url: consolePath(resource),
  command: ocOn('describe', resource),
});

export function lookAt(resource: Resource, t: Translate): Worded {
  const { kind, name } = resource;
  const step = inspect(t('Look at {{kind}} {{name}}', { kind, name }), resource);
  return lacksNamespace(resource)
    ? { ...step, command: oc('get', kind.toLowerCase(), '-A', `--field-selector=metadata.name=${name}`) }
    : step;
}

export const readStatus = (owner: Resource, t: Translate): Worded =>
  inspect(t('Read the status of {{kind}} {{name}}', kindAndName(owner)), owner);

export const listPods = (text: string, namespace = '', ...flags: string[]): Worded => ({
  text,
  url: podsPath(namespace),
  command: oc('-n', namespace, 'get', 'pods', '-o', 'wide', ...flags),
});

export const listUpdates = (text: string): Worded => ({ text, command: oc('adm', 'upgrade') });

export const listAllUpdates = (text: string): Worded => ({
  text,
  command: oc('adm', 'upgrade', '--include-not-recommended'),
});

export const readVersionOperatorLog = (t: Translate): Step => ({
  text: t("Read the full error in the Cluster Version Operator's log"),
  url: podsPath(VERSION_OPERATOR_NAMESPACE),
  command: oc('-n', VERSION_OPERATOR_NAMESPACE, 'logs', 'deployment/cluster-version-operator', '--tail=100'),
});

/** An Operator's own data is quicker to collect than a must-gather, and needs no new pod. */
export const openSupportCase = (text: string, operator?: string): Worded => ({
  text,
  command: operator ? oc('adm', 'inspect', `clusteroperator/${operator}`) : oc('adm', 'must-gather'),
  isSupportCase: true,
});

export const askSupport = (t: Translate, operator?: string): Worded =>
  openSupportCase(t('If that leads to no fix, open a support case with this data'), operator);

export const readKubeletLog = (name: string, t: Translate): Step => ({
  text: t("Read the kubelet's log on the node"),
  command: ocNodeLog(name, 'kubelet'),
});

export const readRuntimeLog = (node: string, t: Translate): Step => ({
  text: t("Read CRI-O's log on the node"),
  command: ocNodeLog(node, 'crio'),
});

export const readOsUpdateLog = (node: string, t: Translate): Step => ({
  text: t("Read rpm-ostree's log on the node. Its first failure can tell more than the later tries"),
  command: ocNodeLog(node, 'rpm-ostreed'),
});

type Propose = (text: string, command?: Worded['command']) => Step;

/** A change to the user's own objects, by which nothing restarts. */
export const changeObject: Propose = (text, command) => ({ action: 'change-object', text, command });

/** The same, where the text names what is interrupted or lost. */
export const interrupt: Propose = (text, command) => ({ action: 'interrupt-workload', text, command });

export const changeInfrastructure: Propose = (text, command) => ({
  action: 'change-infrastructure',
  text,
  command,
});

export const repairHost = (node: string | undefined, text: string): Step => ({
  action: 'repair-host',
  node,
  text,
});

export const resumePool = (pool: PoolStatus): Step => ({ action: 'resume-pool', pool });

export const changeSetting = (setting: Setting, step: Worded): Step => ({
  action: 'change-configuration',
  setting,
  ...step,
});

export const changeNodeConfig: Propose = (text, command) => changeSetting('nodes', { text, command });

export const lookAtHost = (host: Host, t: Translate): string =>
  host === 'NodePool'
    ? t(
        "On the management cluster, read the conditions of the NodePool and of its Machines. On a managed service, use the provider's tools.",
      )
    : t(
        'On the management cluster, read the conditions of the HostedCluster, and check the pods of its control plane. On a managed service, ask the provider.',
      );

function shown({ command, finishes: _, ...step }: DecidedStep, { update, t }: Context): ShownStep {
  if (!command) return step;
  if (command.host && update.topology === 'hosted')
    return { text: lookAtHost(command.host, t), runsOn: 'management-cluster' };
  return { ...step, command: command.line, ...(command.node && { runsOn: 'node' }) };
}

/** Each step once, and one support case at most, as the last of them. */
export const inOrder = (steps: readonly ShownStep[]): ShownStep[] =>
  uniqueBy(steps, ({ text, command = '', isSupportCase }) => isSupportCase ?? `${text} ${command}`).sort(
    (a, b) => Number(a.isSupportCase ?? false) - Number(b.isSupportCase ?? false),
  );

/** The only way from what the advice proposes to what an admin is told. */
export function shownSteps(steps: Steps, context: Context): ShownStep[] {
  const all = applicable(steps)
    .flatMap((step): DecidedStep[] => (step.action ? decide(step, context) : [step]))
    // What undoes a change comes after every change.
    .sort((a, b) => Number(a.finishes ?? false) - Number(b.finishes ?? false))
    .map((step) => shown(step, context));
  if (!all.some(({ runsOn }) => runsOn === 'node')) return inOrder(all);
  const text = context.t(
    'A debug pod cannot start on a node that cannot pull or run its image. Then connect with SSH, and run what follows "chroot /host" with sudo.',
  );
  return [...inOrder(all), { text, alternative: true }];
}
