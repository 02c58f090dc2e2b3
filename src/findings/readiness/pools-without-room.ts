import { nodeResource, poolResource } from '../../cluster/resource';
import type { Draft } from '../finding';
import { maxUnavailableSentence, unavailableNodes, unavailableNodeSteps } from '../max-unavailable';
import { nodesPhrase } from '../phrases';
import type { Check } from './check';

export const poolsWithoutRoom: Check = {
  id: 'next-pool-without-room',
  about: "Cordoned or unready nodes take up some or all of a pool's `maxUnavailable`.",
  scope: 'any',
  label: (t) => t('Cordoned and unready nodes'),
  gaps: ({ basicGaps }) => [...basicGaps.nodes, ...basicGaps.pools],
  needsPools: true,
  find(context) {
    const { update, t } = context;
    return update.pools.flatMap((pool): Draft[] => {
      const unavailable = unavailableNodes(pool);
      if (unavailable.length === 0) return [];
      const halts = unavailable.length >= pool.maxUnavailable;
      const names = { name: pool.name, nodes: nodesPhrase(unavailable, t) };
      return [
        {
          severity: halts ? 'warning' : 'info',
          title: halts
            ? t('Pool {{name}} would be halted by {{nodes}}', names)
            : t('Pool {{name}} would be slowed by {{nodes}}', names),
          detail: maxUnavailableSentence(pool, unavailable, context),
          resources: [...unavailable.map(nodeResource), poolResource(pool)],
          steps: unavailableNodeSteps(pool, unavailable, context).filter(
            ({ disruptive }) => halts || !disruptive,
          ),
        },
      ];
    });
  },
};
