import { operatorResource, VERSION_RESOURCE } from '../../../cluster/resource';
import { nameList } from '../../../shared/format';
import { isApplying } from '../../../update/update';
import { REMOVE_OVERRIDES, unmanagedOverrides } from '../../advice/upgradeable';
import { defineRule, type Draft } from '../../finding';

export const overridesSet = defineRule({
  id: 'overrides-set',
  about:
    'ClusterVersion leaves objects unmanaged. An operator whose Deployment is among them never updates, and is awaited for ever.',
  find(context): Draft[] {
    const { update, t } = context;
    const overrides = unmanagedOverrides(update);
    if (overrides.length === 0 || !isApplying(update)) return [];
    const frozen = update.operators.filter(
      ({ home, state, notAwaited }) =>
        state !== 'updated' &&
        notAwaited !== 'overridden' &&
        overrides.some(
          ({ kind, namespace, name }) =>
            kind === 'Deployment' && namespace === home?.namespace && name === home?.deployment,
        ),
    );
    const common = {
      resources: [...frozen.map(operatorResource), ...overrides, VERSION_RESOURCE],
      steps: [REMOVE_OVERRIDES],
    };
    const [first] = frozen;
    if (!first || update.kind === 'install') {
      return [
        {
          ...common,
          severity: 'info',
          title: t('Overrides keep some objects out of this update'),
          detail: t('They stay as they are, and block the next minor update.'),
        },
      ];
    }
    const names = frozen.map(({ name }) => name);
    const holds = first.state === 'updating';
    return [
      {
        ...common,
        severity: holds ? 'danger' : 'warning',
        advisory: !holds,
        title: t('Overrides keep cluster Operators {{names}} from updating', {
          count: names.length,
          names: nameList(names, t),
          defaultValue_one: 'An override keeps cluster Operator {{names}} from updating',
        }),
        detail: t(
          "ClusterVersion marks the Operator's Deployment as unmanaged. The update skips it, and then waits for the new version with no time limit.",
        ),
        affects: frozen.map(operatorResource),
      },
    ];
  },
});
