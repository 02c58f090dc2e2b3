import { poolResource, resourceOf } from '../../../cluster/resource';
import { findBuildJob } from '../../advice/pools';
import { affectedByPools } from '../../affected';
import { defineRule, type Draft } from '../../finding';
import { GRACE, severityAfter } from '../../grace';

export const osBuildRunning = defineRule({
  id: 'os-build-running',
  about: 'A layered pool waits for its OS image to be built.',
  find(context) {
    const { update, now, t } = context;
    return update.pools.flatMap((pool): Draft[] => {
      if (!pool.build || !pool.unfinished || pool.paused) return [];
      const { state, build, since } = pool.build;
      if (state === 'built' || state === 'failed') return [];
      const severity = severityAfter(GRACE.osBuild, since, now);
      const { name } = pool;
      return [
        {
          severity,
          title:
            severity === 'info'
              ? t('MachineConfigPool {{name}} is waiting for its OS image to be built', { name })
              : t('The OS image build of MachineConfigPool {{name}} is taking too long', { name }),
          detail: t('No node of this MachineConfigPool is updated until its image is built.'),
          since,
          resources: [poolResource(pool), ...(build ? [resourceOf('MachineOSBuild', build)] : [])],
          steps: [findBuildJob(pool, context)],
          affects: affectedByPools([name], pool.controlPlane && severity !== 'info'),
        },
      ];
    });
  },
});
