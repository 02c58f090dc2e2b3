import { nodeResource, poolResource } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import { isSkipped } from '../../../update/nodes';
import { cordonResources, managedCordonSentence } from '../../advice/cordons';
import { readyEvidence } from '../../advice/nodes';
import { affectedByCordons, affectedByDownNodes, affectedByPools } from '../../affected';
import { defineRule, type Draft } from '../../finding';
import { haltOf, hasNodesLeft, maxUnavailableSentence, unavailableNodeSteps } from '../../max-unavailable';
import { shortListOf } from '../../phrases';

export const poolHalted = defineRule({
  id: 'pool-halted',
  about:
    "Cordoned or unready nodes use up a MachineConfigPool's `maxUnavailable`, or are all that it has left: it never picks one. No condition reports this.",
  find(context) {
    const { update, evidence, t } = context;
    if (update.stage === 'release' || update.kind === 'install') return [];
    return update.pools.flatMap((pool): Draft[] => {
      const halt = haltOf(pool, context);
      if (!halt) return [];
      const { unavailable, isFull, isAhead, since, severity } = halt;
      const cordons = unavailable.flatMap(({ name }) => evidence.managedCordons.get(name) ?? []);
      if (severity === 'info' && !isAhead && cordons.length === 0) return [];
      const down = unavailable.filter(({ config }) => !config.ready);
      const names = { name: pool.name, nodes: shortListOf(unavailable, t) };
      const now =
        severity === 'info'
          ? t('MachineConfigPool {{name}} waits for {{nodes}}', names)
          : t('MachineConfigPool {{name}} is blocked by {{nodes}}', names);
      return [
        {
          severity,
          advisory: isAhead,
          title: isAhead ? t('MachineConfigPool {{name}} will be blocked by {{nodes}}', names) : now,
          detail: sentences(
            maxUnavailableSentence(pool, unavailable, context),
            isFull &&
              (hasNodesLeft(pool)
                ? t('That leaves no room to update another node.')
                : t(
                    'Every node has its update, but the MachineConfigPool is not done until all are available.',
                  )),
            unavailable.some(isSkipped) &&
              t('A node that is cordoned or not ready is never updated, whatever Max unavailable is.'),
            ...cordons.slice(0, 2).map((cordon) => managedCordonSentence(cordon, t)),
          ),
          since,
          resources: [
            ...unavailable.map(nodeResource),
            poolResource(pool),
            ...cordons.flatMap(cordonResources),
          ],
          steps: unavailableNodeSteps(pool, unavailable, context),
          evidence: down.slice(0, 3).map(readyEvidence),
          affects: isAhead
            ? []
            : [
                ...affectedByPools([pool.name], pool.controlPlane),
                ...affectedByCordons(unavailable, update),
                ...affectedByDownNodes(down, context),
              ],
        },
      ];
    });
  },
});
