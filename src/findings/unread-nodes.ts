import { sentences } from '../shared/format';
import { gapSteps } from './advice/gaps';
import { shownSteps } from './advice/shown-steps';
import { namesOf, type Context, type Finding } from './finding';

/** A node that is down makes its pods and their Operators look at fault, so without the nodes that blame is unproven. */
export function withUnreadNodes(finding: Finding, context: Context): Finding {
  const { update, evidence, t } = context;
  const blamesWorkload = namesOf(finding, 'Pod').length + namesOf(finding, 'ClusterOperator').length > 0;
  const isNodeKnown = update.nodesState === 'ready' || namesOf(finding, 'Node').length > 0;
  if (finding.severity === 'info' || !blamesWorkload || isNodeKnown) return finding;
  return {
    ...finding,
    detail: sentences(
      t('The nodes could not all be read, and a node that is down may be the cause.'),
      finding.detail,
    ),
    steps: [...shownSteps(gapSteps(evidence.basicGaps.nodes, t), context), ...finding.steps],
  };
}
