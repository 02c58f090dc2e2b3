import { conditionIf, conditionText } from '../../cluster/conditions';
import { consolePath } from '../../cluster/console-paths';
import type { VirtualMachineInstance } from '../../cluster/objects';
import { resourceOf } from '../../cluster/resource';
import { selects } from '../../cluster/selectors';
import { sortedByName } from '../../shared/ordering';
import { ocOn } from '../advice/commands';
import { unmigratableMachineSteps } from '../advice/virtual-machines';
import type { Context } from '../finding';
import type { Hazard } from './hazard';

function hasNoOtherNode({ spec, status }: VirtualMachineInstance, { update }: Context): boolean {
  const matchLabels = spec?.nodeSelector;
  if (!matchLabels || update.nodesState !== 'ready') return false;
  return !update.nodes.some(
    ({ name, node }) => name !== status?.nodeName && selects({ matchLabels }, node.metadata.labels),
  );
}

function hazardOf(machine: VirtualMachineInstance, context: Context): Hazard[] {
  const { t } = context;
  const { nodeName, phase } = machine.status ?? {};
  if (!nodeName || phase === 'Succeeded' || phase === 'Failed') return [];
  const cause = resourceOf('VirtualMachineInstance', machine);
  const pinned = conditionIf(machine, 'LiveMigratable', 'False');
  const strategy = machine.spec?.evictionStrategy;
  const names = { name: cause.name, namespace: cause.namespace, strategy };
  const common = {
    cause,
    nodes: [nodeName],
    resources: [cause],
    evidence: [pinned && conditionText(pinned)],
  };
  const look = {
    text: t('Look at the virtual machine'),
    url: consolePath(cause),
    command: ocOn('describe', cause),
  };

  if (strategy === 'None' || (strategy === 'LiveMigrateIfPossible' && pinned)) {
    const detail = t(
      'With the eviction strategy {{strategy}}, virtual machine {{name}} in namespace {{namespace}} does not migrate. It does not block the drain, but its guest is interrupted.',
      names,
    );
    const text = pinned
      ? t('Agree on the interruption with its owner, or make it migratable.')
      : t('Agree on the interruption with its owner, or restart it with the eviction strategy LiveMigrate.');
    return [{ ...common, effect: 'loses', detail, steps: [look, { action: 'interrupt-workload', text }] }];
  }
  if (strategy === 'External') {
    const detail = t(
      'With the eviction strategy External, virtual machine {{name}} in namespace {{namespace}} stays until another controller moves it.',
      names,
    );
    return [
      {
        ...common,
        effect: 'may-block',
        mayPass: true,
        detail,
        steps: [look, { text: t('Make sure that its controller runs.') }],
      },
    ];
  }
  if (pinned) {
    const detail = strategy
      ? t(
          'Virtual machine {{name}} in namespace {{namespace}} must migrate live to leave its node, and is not live-migratable.',
          names,
        )
      : t(
          "Virtual machine {{name}} in namespace {{namespace}} is not live-migratable. The cluster's default eviction strategy decides whether it blocks the drain or is shut down.",
          names,
        );
    return [
      {
        ...common,
        effect: strategy ? 'blocks' : 'may-block',
        detail,
        steps: unmigratableMachineSteps(cause, t),
      },
    ];
  }
  if (!strategy || !hasNoOtherNode(machine, context)) return [];
  const detail = t(
    'Virtual machine {{name}} in namespace {{namespace}} must migrate live, and its nodeSelector matches no other node.',
    names,
  );
  const text = t(
    'Give another node the labels that it selects, or have its owner stop it until its node is back.',
  );
  return [{ ...common, effect: 'blocks', detail, steps: [look, { action: 'interrupt-workload', text }] }];
}

export const machineHazards = (context: Context): Hazard[] =>
  sortedByName(context.evidence.forecast.machines).flatMap((machine) => hazardOf(machine, context));
