import { sentences } from '../../../cluster/format';
import { nodeResource, poolResource } from '../../../cluster/resource';
import { readyEvidence } from '../../advice/nodes';
import { affectedByCordons, affectedByDownNodes, affectedByPools } from '../../affected';
import { defineRule, type Draft } from '../../finding';
import { haltOf, maxUnavailableSentence, unavailableNodeSteps } from '../../max-unavailable';
import { nodesPhrase } from '../../phrases';

export const poolHalted = defineRule({
  id: 'pool-halted',
  about:
    "Cordoned or unready nodes use up a pool's `maxUnavailable`, so it starts no node. No condition reports this.",
  find(context) {
    const { update, t } = context;
    if (update.stage === 'release' || update.kind === 'install') return [];
    return update.pools.flatMap((pool): Draft[] => {
      const halt = haltOf(pool, context);
      if (!halt || (halt.severity === 'info' && !halt.isAhead)) return [];
      const { unavailable, isAhead, since, severity } = halt;
      const down = unavailable.filter(({ config }) => !config.ready);
      const names = { name: pool.name, nodes: nodesPhrase(unavailable, t) };
      return [
        {
          severity,
          title: isAhead
            ? t('Pool {{name}} will be halted by {{nodes}}', names)
            : t('Pool {{name}} is halted by {{nodes}}', names),
          detail: sentences(
            maxUnavailableSentence(pool, unavailable, context),
            t('That leaves no room to update another node.'),
          ),
          since,
          resources: [...unavailable.map(nodeResource), poolResource(pool)],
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
