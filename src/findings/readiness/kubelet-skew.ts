import { conditionIf } from '../../cluster/conditions';
import { nodeResource, poolResource, resourceOf } from '../../cluster/resource';
import { allowedKubeletSkew } from '../../cluster/versions';
import { sentences } from '../../shared/format';
import { groupBy } from '../../shared/ordering';
import { kubeletVersionOf, minorsBehind } from '../../update/paused-pools';
import { oc } from '../advice/commands';
import { resumePool } from '../advice/pools';
import type { Check } from './check';
import { isReachable } from './target-version';

export const kubeletSkew: Check = {
  id: 'next-kubelet-skew',
  about: 'Kubelets would be more minor versions behind the control plane than the target allows.',
  scope: 'minor',
  label: (t) => t('Kubelet versions'),
  gaps: ({ basicGaps }) => basicGaps.nodes,
  whyNotApplicable: (context) =>
    context.target && !isReachable(context.target, context)
      ? context.t('The cluster cannot update to this version.')
      : undefined,
  find(context) {
    const { update, evidence, target, minorTarget, t } = context;
    // The NodePools of a hosted cluster have their own limit.
    const allowed = update.topology === 'hosted' ? 3 : allowedKubeletSkew(minorTarget);
    const behind = update.nodes.filter((node) => minorsBehind(node, minorTarget) > allowed);
    const objecting = evidence.upgradeable.operators.filter((operator) =>
      /^KubeletMinorVersion_?\w+$/.test(conditionIf(operator, 'Upgradeable', 'False')?.reason ?? ''),
    );
    return [...groupBy(behind, ({ pool }) => pool)].map(([name, nodes]) => {
      const pool = update.pools.find((one) => one.name === name && one.paused);
      const [first] = nodes;
      return {
        // This is how a control-plane-only update ends, so it is no fault until a minor update is asked about.
        severity: pool && !target ? 'info' : 'warning',
        title:
          nodes.length === 1
            ? t('The kubelet of node {{name}} is too old for {{version}}', {
                name: first.name,
                version: minorTarget,
              })
            : t('The kubelets of {{count}} nodes are too old for {{version}}', {
                count: nodes.length,
                version: minorTarget,
                defaultValue_one: 'The kubelet of {{count}} node is too old for {{version}}',
              }),
        detail: sentences(
          t('Node {{name}} is at {{version}}.', {
            name: first.name,
            version: kubeletVersionOf(first) ?? first.version,
          }),
          t('With {{version}}, a kubelet may be {{count}} minor versions behind the control plane.', {
            count: allowed,
            version: minorTarget,
            defaultValue_one:
              'With {{version}}, a kubelet may be {{count}} minor version behind the control plane.',
          }),
        ),
        resources: [...(pool ? [poolResource(pool)] : []), ...nodes.map(nodeResource)],
        steps: [
          pool
            ? resumePool(pool)
            : {
                action: 'interrupt-workload',
                text: t('Update or replace these nodes first'),
                command: oc('get', 'nodes', '-o', 'wide'),
              },
        ],
        affects: objecting.map((operator) => resourceOf('ClusterOperator', operator)),
      };
    });
  },
};
