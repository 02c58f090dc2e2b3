import { NODES, POOLS } from '../../cluster/queries';
import { nodeResource, poolResource } from '../../cluster/resource';
import type { Draft } from '../finding';
import { nodesPhrase } from '../phrases';
import { roomSentence, roomSteps, roomTakers } from '../pool-room';
import type { Check } from './check';

export const poolsWithoutRoom: Check = {
  id: 'next-pool-without-room',
  about: "Cordoned or unready nodes take up some or all of a pool's `maxUnavailable`.",
  scope: 'any',
  label: (t) => t('Cordoned and unready nodes'),
  needs: [NODES, POOLS],
  find(context) {
    const { update, t } = context;
    return update.pools.flatMap((pool): Draft[] => {
      const takers = roomTakers(pool);
      if (takers.length === 0) return [];
      const halts = takers.length >= pool.maxUnavailable;
      const names = { name: pool.name, nodes: nodesPhrase(takers, t) };
      return [
        {
          severity: halts ? 'warning' : 'info',
          title: halts
            ? t('Pool {{name}} would be halted by {{nodes}}', names)
            : t('Pool {{name}} would be slowed by {{nodes}}', names),
          detail: roomSentence(pool, takers, context),
          resources: [...takers.map(nodeResource), poolResource(pool)],
          steps: roomSteps(pool, takers, context).filter(({ disruptive }) => halts || !disruptive),
        },
      ];
    });
  },
};
