// Faults in which an admission webhook or policy changes or refuses a platform object.
import type { OperatorPlan } from '../plan/plan';
import { named, type Scene, sinceSettled, type WorkloadPlan } from '../scene/scene';
import { addWebhook, noEndpoints, type Webhook } from '../scene/webhooks';
import type { Span } from '../spans';
import { steadyTrack } from '../track';
import { type FaultDefinition, GRACE } from './fault';
import { breakNewPod, holdOperator } from './operator-faults';
import { PULL_ERRORS } from './pull-errors';
import { CHECKING, refuse, requestFault, VERSION } from './refusal';
import { addReleasePod, failedRetrieval } from './request-faults';
import { NEIGHBOURS, sharedFault } from './shared-faults';

const INJECTOR: Webhook = {
  kind: 'MutatingWebhookConfiguration',
  configuration: 'agent-injector',
  name: 'pods.agent.example.com',
  namespace: 'agents',
  service: 'agent-injector',
  resource: 'pods',
};
const POLICY_ENGINE: Webhook = {
  kind: 'MutatingWebhookConfiguration',
  configuration: 'kyverno-resource-mutating-webhook-cfg',
  name: 'mutate.kyverno.svc-fail',
  namespace: 'kyverno',
  service: 'kyverno-svc',
  resource: 'pods',
};

const deniedByPolicy = (pod: string): string =>
  `pods "${pod}" is forbidden: ValidatingAdmissionPolicy 'require-team-label' with binding 'require-team-label-everywhere' denied request: every pod needs the label "team"`;

/** The Deployment has no pod during the span, and its ReplicaSet says why. */
function refusePods(scene: Scene, deployment: WorkloadPlan, span: Span, message: string): void {
  const { from, until } = span;
  const touched = deployment.pods.filter(({ created, gone }) => created < until && gone > from);
  deployment.refusals = [{ ...span, reason: 'FailedCreate', message }];
  deployment.pods = deployment.pods.flatMap((pod) =>
    touched.includes(pod)
      ? [
          { ...pod, gone: from },
          { ...pod, name: `${pod.name.slice(0, -1)}z`, created: until, ready: until + 0.2 },
        ]
      : [pod],
  );
  for (const { namespace, owner } of touched.slice(0, 1)) {
    if (owner)
      scene.events.push({
        ...span,
        namespace,
        about: owner,
        type: 'Warning',
        reason: 'FailedCreate',
        message: `Error creating: ${message}`,
      });
  }
}

function refuseOperatorPods(
  scene: Scene,
  { namespace, deployment }: OperatorPlan,
  span: Span,
  message: string,
): void {
  refusePods(scene, named(scene.deployments, deployment), span, message);
  scene.version.failures.push({
    ...span,
    reason: 'WorkloadNotProgressing',
    message: `deployment ${namespace}/${deployment} has a replica failure FailedCreate: ${message}`,
    summary: `the workload ${namespace}/${deployment} cannot roll out`,
  });
}

/** The webhook's own pod is gone too, and the dead webhook keeps it from being created again. */
const deadWebhook = sharedFault(
  'dead-webhook',
  'A dead webhook lets no pod be created',
  null,
  NEIGHBOURS,
  (scene, operators, span) => {
    refusePods(scene, addWebhook(scene, INJECTOR), span, noEndpoints(INJECTOR));
    for (const operator of operators) refuseOperatorPods(scene, operator, span, noEndpoints(INJECTOR));
    return [`${INJECTOR.kind}/${INJECTOR.configuration}`];
  },
);

const admissionPolicy: FaultDefinition = {
  name: 'admission-policy',
  title: "An admission policy refuses an operator's pod",
  grace: null,
  inject: holdOperator((scene, operator, span) => {
    refuseOperatorPods(scene, operator, span, deniedByPolicy(`${operator.deployment}-`));
    return [];
  }),
};

const wrongScc: FaultDefinition = {
  name: 'wrong-scc',
  title: "An operator's pod is admitted under another's SCC",
  grace: GRACE.failure,
  inject: holdOperator((scene, operator, span) => {
    const error = 'container has runAsNonRoot and image will run as root';
    for (const pod of named(scene.deployments, operator.deployment).pods)
      pod.annotations = { 'openshift.io/scc': pod.created === span.from ? 'log-collector' : 'restricted-v2' };
    return [`Pod/${breakNewPod(scene, operator, span, { kind: 'config-error', error }).name}`];
  }),
};

const policyEngine: FaultDefinition = {
  name: 'policy-engine',
  title: "A policy engine changes an operator's pod, which crashes",
  grace: GRACE.failure,
  inject: holdOperator((scene, operator, span) => {
    addWebhook(scene, POLICY_ENGINE);
    const pod = breakNewPod(scene, operator, span, { kind: 'crash-loop' });
    pod.annotations = {
      'policies.kyverno.io/last-applied-patches':
        'set-proxy.inject-proxy.kyverno.io: added /spec/containers/1/env/0\n',
    };
    return [`Pod/${pod.name}`];
  }),
};

const releasePodRefused = requestFault(
  'release-pod-refused',
  'An admission policy refuses the release pod',
  CHECKING,
  (scene, { release }, span) => {
    const failure = `Unable to download and prepare the update: ${deniedByPolicy(`version-${release.version}-k4d7w`)}`;
    refuse(scene, span, failedRetrieval(release, failure));
    return [VERSION];
  },
);

const imagePolicy = requestFault(
  'image-policy',
  "The nodes' image policy rejects the release",
  CHECKING,
  (scene, target, span) => {
    const { name, image } = addReleasePod(scene, target, span, PULL_ERRORS.unsigned);
    const failure = `Unable to download and prepare the update: fetching update payload: pod ${name} failed at pending with reason "" and message "" and status initcontainer cleanup is waiting with reason "SignatureValidationFailed" and message "image pull failed for ${image} because the signature validation failed: ${PULL_ERRORS.unsigned}"`;
    refuse(scene, span, failedRetrieval(target.release, failure));
    scene.extras.push(
      steadyTrack(
        { apiVersion: 'config.openshift.io/v1', kind: 'ClusterImagePolicy', name: 'openshift' },
        sinceSettled(scene),
        {
          spec: { scopes: ['registry.example.com/ocp/release'] },
        },
      ),
    );
    return [`Pod/${name}`];
  },
);

export const ADMISSION_FAULTS = [
  deadWebhook,
  admissionPolicy,
  wrongScc,
  policyEngine,
  releasePodRefused,
  imagePolicy,
];
