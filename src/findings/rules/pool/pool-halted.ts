import { nodeResource, poolResource } from '../../../cluster/resource';
import { readyEvidence } from '../../advice/nodes';
import type { Draft, Rule } from '../../finding';
import { nodesPhrase, sentences } from '../../phrases';
import { haltOf, roomSentence, roomSteps } from '../../pool-room';
import { anyOf, troubleOfCordons, troubleOfLostNodes, troubleOfPools } from '../../symptoms';

export const poolHalted: Rule = {
  id: 'pool-halted',
  about:
    "Cordoned or unready nodes use up a pool's `maxUnavailable`, so it starts no node. No condition reports this.",
  find(context) {
    const { update, t } = context;
    if (update.stage === 'release' || update.kind === 'install') return [];
    return update.pools.flatMap((pool): Draft[] => {
      const halt = haltOf(pool, context);
      if (!halt || (halt.severity === 'info' && !halt.isAhead)) return [];
      const { takers, isAhead, since, severity } = halt;
      const down = takers.filter(({ config }) => !config.ready);
      const names = { name: pool.name, nodes: nodesPhrase(takers, t) };
      return [
        {
          severity,
          title: isAhead
            ? t('Pool {{name}} will be halted by {{nodes}}', names)
            : t('Pool {{name}} is halted by {{nodes}}', names),
          detail: sentences(
            roomSentence(pool, takers, context),
            t('That leaves no room to update another node.'),
          ),
          since,
          resources: [...takers.map(nodeResource), poolResource(pool)],
          steps: roomSteps(pool, takers, context),
          evidence: down.slice(0, 3).map(readyEvidence),
          explains: isAhead
            ? undefined
            : anyOf(
                troubleOfPools([pool.name], pool.controlPlane),
                troubleOfCordons(takers, update),
                troubleOfLostNodes(down, update),
              ),
        },
      ];
    });
  },
};
