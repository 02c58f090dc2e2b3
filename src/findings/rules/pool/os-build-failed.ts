import { conditionText } from '../../../cluster/conditions';
import { consolePath } from '../../../cluster/console-paths';
import { poolResource, resourceOf } from '../../../cluster/resource';
import { ocOn } from '../../advice/commands';
import { findBuildJob, isPoolAwaited, lookAtPool, poolFaultSeverity } from '../../advice/pools';
import { affectedByPools } from '../../affected';
import { defineRule, type Draft } from '../../finding';

export const osBuildFailed = defineRule({
  id: 'os-build-failed',
  about: "The build of a layered pool's OS image has failed or was interrupted.",
  find(context) {
    const { update, t } = context;
    return update.pools.flatMap((pool): Draft[] => {
      if (pool.build?.state !== 'failed' || !pool.unfinished) return [];
      const { build, condition, since } = pool.build;
      const resource = build && resourceOf('MachineOSBuild', build);
      const osConfig = build?.spec?.machineOSConfig?.name;
      return [
        {
          ...poolFaultSeverity(isPoolAwaited(pool, update) ? 'danger' : 'info', update),
          title: t('The OS image build of MachineConfigPool {{name}} has failed', { name: pool.name }),
          detail: t(
            'No node of this MachineConfigPool is updated until its image is built, and a failed build is not tried again.',
          ),
          since,
          resources: [poolResource(pool), ...(resource ? [resource] : [])],
          steps: [
            resource
              ? {
                  text: t('Look at the build'),
                  url: consolePath(resource),
                  command: ocOn('describe', resource),
                }
              : lookAtPool(pool, context),
            findBuildJob(pool, context),
            { action: 'rebuild-os-image', config: osConfig },
          ],
          evidence: [condition && conditionText(condition)],
          affects: affectedByPools([pool.name], true),
        },
      ];
    });
  },
});
