import { nodeResource, poolResource } from '../../../cluster/resource';
import { isPausedBySriov } from '../../../cluster/safeguards';
import { sentences } from '../../../shared/format';
import { latest } from '../../../shared/time';
import { poolLastMoved } from '../../../update/pools';
import {
  cordonResources,
  listSriovStates,
  managedCordonSentence,
  managedCordonSteps,
} from '../../advice/cordons';
import { poolFaultSeverity } from '../../advice/pools';
import { affectedByPools } from '../../affected';
import { defineRule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { cordonGrace } from '../../max-unavailable';

export const poolPausedBySriov = defineRule({
  id: 'pool-paused-by-sriov',
  about:
    'The SR-IOV operator has paused a MachineConfigPool while it configures a node. That is a note until it lasts or fails.',
  find({ update, evidence, now, t }) {
    const pools = update.pools.filter(({ pool, unfinished }) => unfinished && isPausedBySriov(pool));
    return pools.map((pool) => {
      const { name } = pool;
      const cordons = [...evidence.managedCordons.values()]
        .filter(({ manager, node }) => manager === 'sriov' && node.pool === name)
        .sort(
          (a, b) =>
            cordonGrace(a).stuck - cordonGrace(b).stuck ||
            Number(b.node.config.cordoned) - Number(a.node.config.cordoned),
        );
      const [first] = cordons;
      const since = latest([first?.node.config.cordonedAt, poolLastMoved(pool)]);
      const severity = severityAfter(first ? cordonGrace(first) : GRACE.managedCordon, since, now);
      return {
        ...poolFaultSeverity(severity, update),
        title:
          severity === 'info'
            ? t('The SR-IOV Operator has paused MachineConfigPool {{name}}', { name })
            : t('The SR-IOV Operator does not finish, and keeps MachineConfigPool {{name}} paused', { name }),
        detail: sentences(
          t(
            'It resumes the MachineConfigPool when it is done. Do not resume it by hand: two controllers would then drain and reboot the same nodes.',
          ),
          first && managedCordonSentence(first, t),
        ),
        since,
        resources: [
          poolResource(pool),
          ...(first ? [nodeResource(first.node), ...cordonResources(first)] : []),
        ],
        steps: first ? managedCordonSteps(first, t) : [listSriovStates(t)],
        affects: affectedByPools([name], pool.controlPlane),
      };
    });
  },
});
