import { MACHINE_CONFIG_NAMESPACE } from '../../../cluster/queries';
import { oc } from '../../commands';
import { podsPath } from '../../console-paths';
import { type Draft, poolResource, resourceOf, type Rule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { troubleOfPools } from '../../symptoms';

export const osBuildRunning: Rule = {
  id: 'os-build-running',
  about: 'A layered pool waits for its OS image to be built.',
  find: ({ update, now, t }) =>
    update.pools.flatMap((pool): Draft[] => {
      if (
        !pool.build ||
        pool.build.state === 'built' ||
        pool.build.state === 'failed' ||
        !pool.unfinished ||
        pool.paused
      )
        return [];
      const { build, since } = pool.build;
      const severity = severityAfter(GRACE.osBuild, since, now);
      const { name } = pool;
      return [
        {
          severity,
          title:
            severity === 'info'
              ? t('Pool {{name}} is waiting for its OS image to be built', { name })
              : t('The OS image build of pool {{name}} is taking too long', { name }),
          detail: t('No node of a layered pool moves until its image is built.'),
          since,
          resources: [poolResource(pool), ...(build ? [resourceOf('MachineOSBuild', build)] : [])],
          steps: [
            {
              text: t("Read the build pod's log"),
              url: podsPath(MACHINE_CONFIG_NAMESPACE),
              command: oc('get', 'machineosbuilds'),
            },
          ],
          explains: troubleOfPools([name], pool.controlPlane && severity !== 'info'),
        },
      ];
    }),
};
