import { conditionIf } from '../../cluster/conditions';
import { consolePath, logPath, podsPath } from '../../cluster/console-paths';
import { errorIn } from '../../cluster/messages/errors';
import { lacksNamespace, objectNamedIn } from '../../cluster/messages/objects';
import { namesIn } from '../../cluster/messages/progress';
import { nodeResource, operatorResource, type Resource, resourceOf } from '../../cluster/resource';
import { nameList, sentences } from '../../shared/format';
import type { Translate } from '../../shared/translate';
import { isPodOf } from '../../update/operator-times';
import type { OperatorStatus } from '../../update/operators';
import type { Context, Step } from '../finding';
import { oc, ocOn } from './commands';
import { errorAdvice } from './errors';
import { openSupportCase } from './support';

export function lookAt(resource: Resource, t: Translate): Step {
  const { kind, name } = resource;
  return {
    text: t('Look at {{kind}} {{name}}', { kind, name }),
    url: consolePath(resource),
    command: lacksNamespace(resource)
      ? oc('get', kind.toLowerCase(), '-A', `--field-selector=metadata.name=${name}`)
      : ocOn('describe', resource),
  };
}

function readOperatorLog({ home, name }: OperatorStatus, { evidence, t }: Context): Step[] {
  if (!home) return [];
  const pod = evidence.operators.get(name)?.pods.find((one) => isPodOf(home, one));
  const container =
    pod?.metadata.annotations?.['kubectl.kubernetes.io/default-container'] ??
    pod?.spec?.containers?.find((one) => !one.name.includes('rbac-proxy'))?.name;
  const deployment = { kind: 'Deployment', name: home.deployment, namespace: home.namespace };
  return [
    {
      text: t("Read the Operator's log"),
      url: pod && container ? logPath(resourceOf('Pod', pod), container) : podsPath(home.namespace),
      command: ocOn('logs', deployment, '--all-containers', '--tail=100'),
    },
  ];
}

export interface Complaint {
  /** What its error means, where that is known. */
  meaning: string | undefined;
  /** The objects that it is about. */
  resources: Resource[];
  steps: Step[];
}

/** Starts at the object that the operator's message names, and goes on by its error. */
export function complaintOf(status: OperatorStatus, context: Context): Complaint {
  const { update, evidence, t } = context;
  const { message } = status.trouble ?? conditionIf(status.operator, 'Progressing', 'True') ?? {};
  const object = objectNamedIn(message);
  const slowDisks = evidence.operators.get(status.name)?.slowDisks ?? [];
  const named = namesIn(message);
  const node = slowDisks[0] ?? update.nodes.find(({ name, config }) => config.ready && named.has(name))?.name;
  const located = object && !lacksNamespace(object) ? object : undefined;
  const error = errorIn(message);
  const webhookConfiguration = evidence.webhookDenials.get(error?.subject);
  const advice = errorAdvice(
    error,
    { webhookConfiguration, node, namespace: object?.namespace, object: located },
    t,
  );
  const first = lookAt(object ?? operatorResource(status), t);
  const correct: Step | undefined = object &&
    status.trouble && {
      action: 'change-object',
      text: t('If the message is about a change that you made to {{kind}} {{name}}, correct or undo it.', {
        kind: object.kind,
        name: object.name,
      }),
    };
  return {
    meaning: sentences(
      advice?.meaning,
      slowDisks.length > 0 &&
        t('The slowest disks are on these nodes: {{nodes}}.', {
          count: slowDisks.length,
          nodes: nameList(slowDisks, t),
          defaultValue_one: 'The slowest disk is on node {{nodes}}.',
        }),
    ),
    resources: [
      ...[object, webhookConfiguration].filter((one) => one !== undefined),
      ...slowDisks.map((name) => nodeResource({ name })),
    ],
    steps: advice
      ? [first, ...advice.steps]
      : [
          first,
          ...readOperatorLog(status, context),
          ...(correct ? [correct] : []),
          openSupportCase(t('If that shows no cause, collect its data for a support case')),
        ],
  };
}
