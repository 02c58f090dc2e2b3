import type { AdmissionChange } from '../../cluster/admission';
import { NAME } from '../../cluster/messages/operators';
import type { Resource } from '../../cluster/resource';
import { nameList, sentences, type Translate } from '../../shared/text';
import type { Worded } from '../actions/action';
import { oc, ocColumns, ocOn } from '../commands';
import { changeObject, inspect, interrupt, type Step } from '../steps';
import { anyCase, type ErrorTable, QUOTE, type Remedy } from './entry';

export const findWebhook = (text: string): Worded => ({
  text,
  command: ocColumns(
    'validatingwebhookconfigurations,mutatingwebhookconfigurations',
    'KIND:.kind,WEBHOOKS:.webhooks[*].name,SERVICES:.webhooks[*].clientConfig.service.name',
  ),
});

export const findConfiguration = (name: string | undefined, t: Translate): Worded =>
  findWebhook(t('Find the configuration that holds webhook {{name}}', { name }));

export const sccResource = (name: string): Resource => ({ kind: 'SecurityContextConstraints', name });
const listSccs = (text: string): Step => ({ text, command: oc('get', 'securitycontextconstraints') });

const sccRemedy = (name: string, t: Translate): Remedy => ({
  meaning: t(
    'The pod was admitted under SecurityContextConstraints {{name}}, which is likely not the one that it was made for.',
    { name },
  ),
  steps: [
    {
      text: t('Check the priority of SecurityContextConstraints {{name}}, and who may use it', { name }),
      command: ocOn('describe', sccResource(name)),
    },
    changeObject(
      t(
        "Keep SecurityContextConstraints {{name}} from being chosen for the platform's pods: undo a change to its priority, or a grant to a whole group. Its own workloads can ask for it with the annotation openshift.io/required-scc.",
        { name },
      ),
    ),
  ],
});

/** For a failing pod of the platform that admission has changed. The last step is the fix. */
export function admissionRemedy({ by, names }: AdmissionChange, namespace: string, t: Translate): Remedy {
  if (by === 'SecurityContextConstraints') return sccRemedy(names.join(), t);
  const values = { engine: by, namespace };
  const command =
    by === 'Kyverno'
      ? oc('describe', 'clusterpolicies.kyverno.io', ...names.slice(0, 3))
      : oc('describe', 'assign,assignmetadata,modifyset');
  return {
    meaning: sentences(
      t('A {{engine}} policy changed this pod when it was created, which may be why it fails.', values),
      names.length > 0 && t('Policies: {{names}}.', { names: nameList(names, t) }),
    ),
    steps: [
      { text: t('Read what the {{engine}} policy changes', values), command },
      changeObject(
        t(
          'Exclude namespace {{namespace}}, and the other openshift-* namespaces, from that {{engine}} policy.',
          values,
        ),
      ),
    ],
  };
}

export const ADMISSION_ERRORS: ErrorTable = {
  'webhook-denial': {
    pattern: anyCase(`admission webhook ${QUOTE}(${NAME})${QUOTE} denied`),
    pointsTo: ['webhook'],
    isOfWorkload: true,
    meaning: ({ subject: name }, t) => t('Admission webhook {{name}} denies the request.', { name }),
    steps: ({ subject: name, culprits: [configuration] }, t) => [
      configuration
        ? inspect(t('See which requests webhook {{name}} is sent', { name }), configuration)
        : findConfiguration(name, t),
      changeObject(
        t(
          'Exempt the openshift-* namespaces in the policy behind webhook {{name}}, or in its namespaceSelector. The request is then tried again by itself.',
          { name },
        ),
      ),
    ],
  },
  'webhook-failure': {
    pattern: anyCase(`failed calling (?:admission )?webhook ${QUOTE}(${NAME})`),
    pointsTo: ['webhook-service'],
    meaning: ({ subject: name }, t) =>
      t('Admission webhook {{name}} does not answer, so the API server refuses the request.', { name }),
    steps: ({ subject: name }, t) => [
      findWebhook(t('Find the configuration and the Service of webhook {{name}}', { name })),
      interrupt(
        t(
          'Repair the pods behind that Service. If their product was uninstalled, delete the configuration that it left behind.',
        ),
      ),
    ],
  },
  'admission-policy': {
    pattern: anyCase(`ValidatingAdmissionPolicy '(${NAME})'`),
    isOfWorkload: true,
    meaning: ({ subject: name }, t) => t('ValidatingAdmissionPolicy {{name}} denies the request.', { name }),
    steps: ({ subject: name = '' }, t) => [
      {
        text: t('Read what ValidatingAdmissionPolicy {{name}} demands', { name }),
        command: ocOn('describe', { kind: 'ValidatingAdmissionPolicy', name }),
      },
      changeObject(
        t(
          'If the policy is your own, exclude the openshift-* namespaces in the matchResources of its binding',
        ),
        oc('get', 'validatingadmissionpolicybindings'),
      ),
    ],
  },
  'no-scc': {
    pattern: /unable to validate against any security context constraint/,
    isOfWorkload: true,
    meaning: (_, t) => t('No SecurityContextConstraints admit the pod.'),
    steps: (_, t) => [
      listSccs(t('Look for default SecurityContextConstraints that were changed or deleted')),
      changeObject(t('Restore their default settings, and any role binding that granted their use.')),
    ],
  },
  'wrong-scc': {
    pattern: /container has runAsNonRoot|runAsUser breaks non-root policy/,
    pointsTo: ['scc'],
    isOfWorkload: true,
    meaning: (_, t) =>
      t('The container is not allowed to run as its user under the SecurityContextConstraints that it got.'),
    steps: (_, t) => [
      listSccs(t('Look for SecurityContextConstraints with a priority that was added or raised')),
      changeObject(t("Keep those from being chosen for the platform's pods.")),
    ],
  },
  'pod-security': {
    pattern: /violates PodSecurity/,
    isOfWorkload: true,
    meaning: (_, t) => t('Pod security admission refuses the pod.'),
    steps: ({ namespace }, t) => [
      {
        text: t('Check the pod-security.kubernetes.io labels of the namespace'),
        command: namespace && ocOn('describe', { kind: 'Namespace', name: namespace }),
      },
      changeObject(
        t('Undo the change to those labels, and stop whatever sets them on openshift-* namespaces.'),
      ),
    ],
  },
  quota: {
    pattern: anyCase(`(?:exceeded|failed) quota: (${NAME})`),
    meaning: ({ subject: name }, t) => t('Quota {{name}} refuses the pod.', { name }),
    steps: ({ subject: name, namespace }, t) => [
      {
        text: t('Compare the use of quota {{name}} with its limits', { name }),
        command: namespace && oc('-n', namespace, 'describe', 'resourcequotas,appliedclusterresourcequotas'),
      },
      changeObject(
        t('Raise the quota, or take the namespace out of it. An update needs room for extra pods.'),
      ),
    ],
  },
  'invalid-object': {
    pattern: /" is invalid: |field is immutable/,
    meaning: (_, t) => t('The API server rejects the object as it would be after the change.'),
    steps: ({ object }, t) => [
      {
        text: t('Find the fields that the error names, and see in managedFields who set them'),
        command:
          object && object.kind !== 'Secret'
            ? ocOn('get', object, '-o', 'yaml', '--show-managed-fields')
            : '',
      },
      interrupt(
        t(
          'Save a copy, then correct or remove those fields so that the change can be applied. If only the platform set them, open a support case first.',
        ),
      ),
    ],
  },
};
