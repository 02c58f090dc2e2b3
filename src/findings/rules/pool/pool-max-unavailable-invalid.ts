import { poolResource } from '../../../cluster/resource';
import { isMoving } from '../../../update/nodes';
import { maxUnavailableCommand, poolFaultSeverity } from '../../advice/pools';
import { affectedByPools } from '../../affected';
import { defineRule, type Draft } from '../../finding';

export const poolMaxUnavailableInvalid = defineRule({
  id: 'pool-max-unavailable-invalid',
  about:
    'A MachineConfigPool\'s `maxUnavailable` is text that the controller cannot parse, such as `"2"`, so it starts no node. Only its log says so.',
  find: ({ update, t }) =>
    update.pools.flatMap((pool): Draft[] => {
      const { name, invalidMaxUnavailable: value } = pool;
      if (value === undefined || !pool.unfinished || pool.paused || update.stage === 'release') return [];
      const meant = Math.max(1, Number.parseInt(value, 10) || 1);
      const isAtWork = pool.nodes.some(isMoving);
      return [
        {
          ...(isAtWork ? { severity: 'warning', advisory: true } : poolFaultSeverity('danger', update)),
          title: t('MachineConfigPool {{name}} has an invalid Max unavailable', { name }),
          detail: t(
            'Its maxUnavailable is the text "{{value}}". The controller takes a number or a percentage, so it starts no node, and says so only in its log.',
            { value },
          ),
          resources: [poolResource(pool)],
          steps: [
            {
              text: t('Set maxUnavailable as a number, without quotes. Nodes then drain and reboot.'),
              command: maxUnavailableCommand(pool, pool.controlPlane ? 1 : meant),
              disruptive: true,
            },
          ],
          affects: affectedByPools([name], pool.controlPlane),
        },
      ];
    }),
});
