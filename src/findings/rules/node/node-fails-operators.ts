import { changedAt } from '../../../cluster/conditions';
import { nodeResource, operatorResource, resourceOf } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import { unique } from '../../../shared/ordering';
import { earliest } from '../../../shared/time';
import { readRuntimeLog } from '../../advice/errors/pulls';
import { readKubeletLog } from '../../advice/nodes';
import { podFaultDetail, podFaultEvidence, podFaultSteps } from '../../advice/pods';
import { diskPressureAdvice } from '../../advice/scheduling';
import { type Context, defineRule, type Draft, type Step } from '../../finding';
import { operatorMessage } from '../../operator-health';
import { listOf } from '../../phrases';
import { faultsOf } from '../operator/operator-faults';
import { type Suspect, suspectNodes } from './suspect-nodes';

function findingsFor({ node, group, severity }: Suspect, context: Context): Draft[] {
  const { t } = context;
  const { name, config } = node;
  const full = config.pressure === 'DiskPressure' ? diskPressureAdvice([name], t) : undefined;
  const statuses = group.map(({ status }) => status);
  const faults = group.flatMap((seen) => faultsOf(seen, context).map(({ fault }) => fault));
  const fault = faults.find(({ error }) => error) ?? faults[0];
  const restart: Step = {
    action: 'reboot-node',
    node: name,
    before: t('Fix what the logs name. Go on to a reboot only if they name nothing.'),
  };
  const byLogs = [readKubeletLog(name, t), readRuntimeLog(name, t), restart];
  const affected = [
    ...statuses.map(operatorResource),
    ...unique(faults.map(({ pod }) => pod))
      .slice(0, 10)
      .map((pod) => resourceOf('Pod', pod)),
  ];
  return [
    {
      severity,
      title: t('Pods of the platform fail on node {{name}}', { name }),
      detail: sentences(
        t(
          'The faults of these cluster Operators are all on this node, so the node is the likely cause: {{names}}.',
          {
            names: listOf(statuses, t),
          },
        ),
        full?.meaning,
        fault ? podFaultDetail(fault, t) : operatorMessage(group[0].status, context),
      ),
      since: earliest([
        ...faults.map(({ since }) => since),
        ...statuses.map(({ trouble }) => changedAt(trouble)),
      ]),
      resources: [nodeResource(node), ...affected],
      steps: full?.steps ?? (fault?.error ? podFaultSteps(fault, t) : byLogs),
      evidence: fault && podFaultEvidence(fault),
      affects: [nodeResource(node), ...affected],
    },
  ];
}

export const nodeFailsOperators = defineRule({
  id: 'node-fails-operators',
  about:
    'A node reads ready, but the failing pods or the messages of several cluster Operators all point to it.',
  find: (context) => suspectNodes(context).flatMap((suspect) => findingsFor(suspect, context)),
});
