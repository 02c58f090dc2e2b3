import { nameList } from '../../../cluster/format';
import { operatorResource, VERSION_RESOURCE } from '../../../cluster/resource';
import { isApplying } from '../../../update/update';
import { removeOverrides, unmanagedOverrides } from '../../advice/upgradeable';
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
      ({ home, state }) =>
        state !== 'updated' &&
        overrides.some(
          ({ kind, namespace, name }) =>
            kind === 'Deployment' && namespace === home?.namespace && name === home?.deployment,
        ),
    );
    const common = {
      resources: [...frozen.map(operatorResource), ...overrides, VERSION_RESOURCE],
      steps: [removeOverrides(context)],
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
        title: t('An override keeps {{names}} from updating', { names: nameList(names, t) }),
        detail: t(
          "ClusterVersion marks the operator's Deployment as unmanaged. The update skips it, and then waits for ever for the new version.",
        ),
        affects: frozen.map(operatorResource),
      },
    ];
  },
});
