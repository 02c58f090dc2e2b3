import { type AdmissionChange, sccOf } from '../../../cluster/admission';
import { consolePath } from '../../../cluster/console-paths';
import type { Resource } from '../../../cluster/resource';
import { nameList } from '../../../shared/format';
import type { Translate } from '../../../shared/translate';
import type { Step } from '../../finding';
import type { Worded } from '../actions/action';
import { oc, ocOn } from '../commands';
import type { Advice, Advise } from './advice';

export const findWebhook = (text: string): Worded => ({
  text,
  command: oc(
    'get',
    'validatingwebhookconfigurations,mutatingwebhookconfigurations',
    '-o',
    'custom-columns=KIND:.kind,NAME:.metadata.name,WEBHOOKS:.webhooks[*].name,SERVICES:.webhooks[*].clientConfig.service.name',
  ),
});

export const sccResource = (name: string): Resource => ({ kind: 'SecurityContextConstraints', name });

const listSccs = (text: string): Step => ({ text, command: oc('get', 'securitycontextconstraints') });

function sccAdvice(name: string, t: Translate): Advice {
  return {
    meaning: t(
      'The pod was admitted under SecurityContextConstraints {{name}}, which is likely not the one that it was made for.',
      { name },
    ),
    steps: [
      {
        text: t('Check the priority of SecurityContextConstraints {{name}}, and who may use it', { name }),
        command: ocOn('describe', sccResource(name)),
      },
      {
        action: 'change-object',
        text: t(
          "Keep SecurityContextConstraints {{name}} from being chosen for the platform's pods: undo a change to its priority, or a grant to a whole group. Its own workloads can ask for it with the annotation openshift.io/required-scc.",
          { name },
        ),
      },
    ],
  };
}

/** For a failing pod of the platform that admission has changed. The last step is the fix. */
export function admissionChangeAdvice(
  { by, names }: AdmissionChange,
  namespace: string,
  t: Translate,
): Advice {
  if (by === 'SecurityContextConstraints') return sccAdvice(names.join(), t);
  const values = { engine: by, namespace };
  return {
    meaning:
      names.length === 0
        ? t('A {{engine}} policy changed this pod when it was created, which may be why it fails.', values)
        : t(
            '{{engine}} policies {{policies}} changed this pod when it was created, which may be why it fails.',
            {
              engine: by,
              policies: nameList(names, t),
              count: names.length,
              defaultValue_one:
                '{{engine}} policy {{policies}} changed this pod when it was created, which may be why it fails.',
            },
          ),
    steps: [
      {
        text: t('Read what the {{engine}} policy changes', values),
        command:
          by === 'Kyverno'
            ? oc('describe', 'clusterpolicies.kyverno.io', ...names.slice(0, 3))
            : oc('describe', 'assign,assignmetadata,modifyset'),
      },
      {
        action: 'change-object',
        text: t(
          'Exclude namespace {{namespace}}, and the other openshift-* namespaces, from that {{engine}} policy.',
          values,
        ),
      },
    ],
  };
}

export const ADMISSION_ADVICE = {
  'webhook-denial': ({ subject: name, webhookConfiguration }, t) => ({
    meaning: t('Admission webhook {{name}} denies the request.', { name }),
    steps: [
      webhookConfiguration
        ? {
            text: t('See which requests webhook {{name}} is sent', { name }),
            url: consolePath(webhookConfiguration),
            command: ocOn('describe', webhookConfiguration),
          }
        : findWebhook(t('Find the configuration that holds webhook {{name}}', { name })),
      {
        action: 'change-object',
        text: t(
          'Exempt the openshift-* namespaces in the policy behind webhook {{name}}, or in its namespaceSelector. The request is then tried again by itself.',
          { name },
        ),
      },
    ],
  }),
  'webhook-failure': ({ subject: name }, t) => ({
    meaning: t('Admission webhook {{name}} does not answer, so the API server refuses the request.', {
      name,
    }),
    steps: [
      findWebhook(t('Find the configuration and the Service of webhook {{name}}', { name })),
      {
        action: 'interrupt-workload',
        text: t(
          'Repair the pods behind that Service. If their product was uninstalled, delete the configuration that it left behind.',
        ),
      },
    ],
  }),
  'admission-policy': ({ subject: name = '' }, t) => ({
    meaning: t('ValidatingAdmissionPolicy {{name}} denies the request.', { name }),
    steps: [
      {
        text: t('Read what ValidatingAdmissionPolicy {{name}} demands', { name }),
        command: ocOn('describe', { kind: 'ValidatingAdmissionPolicy', name }),
      },
      {
        action: 'change-object',
        text: t(
          'If the policy is your own, exclude the openshift-* namespaces in the matchResources of its binding',
        ),
        command: oc('get', 'validatingadmissionpolicybindings'),
      },
    ],
  }),
  'no-scc': (_, t) => ({
    meaning: t('No SecurityContextConstraints admit the pod.'),
    steps: [
      listSccs(t('Look for default SecurityContextConstraints that were changed or deleted')),
      {
        action: 'change-object',
        text: t('Restore their default settings, and any role binding that granted their use.'),
      },
    ],
  }),
  'wrong-scc'({ pod, isOfRelease }, t) {
    const scc = pod && isOfRelease && sccOf(pod);
    if (scc) return sccAdvice(scc, t);
    return {
      meaning: t(
        'The container is not allowed to run as its user under the SecurityContextConstraints that it got.',
      ),
      steps: [
        listSccs(t('Look for SecurityContextConstraints with a priority that was added or raised')),
        { action: 'change-object', text: t("Keep those from being chosen for the platform's pods.") },
      ],
    };
  },
  'pod-security': ({ namespace }, t) => ({
    meaning: t('Pod security admission refuses the pod.'),
    steps: [
      {
        text: t('Check the pod-security.kubernetes.io labels of the namespace'),
        command: namespace && ocOn('describe', { kind: 'Namespace', name: namespace }),
      },
      {
        action: 'change-object',
        text: t('Undo the change to those labels, and stop whatever sets them on openshift-* namespaces.'),
      },
    ],
  }),
  quota: ({ subject: name, namespace }, t) => ({
    meaning: t('Quota {{name}} refuses the pod.', { name }),
    steps: [
      {
        text: t('Compare the use of quota {{name}} with its limits', { name }),
        command: namespace && oc('-n', namespace, 'describe', 'resourcequotas,appliedclusterresourcequotas'),
      },
      {
        action: 'change-object',
        text: t('Raise the quota, or take the namespace out of it. An update needs room for extra pods.'),
      },
    ],
  }),
  'invalid-object': ({ object }, t) => ({
    meaning: t('The API server rejects the object as it would be after the change.'),
    steps: [
      {
        text: t('Find the fields that the error names, and see in managedFields who set them'),
        command:
          object && object.kind !== 'Secret'
            ? ocOn('get', object, '-o', 'yaml', '--show-managed-fields')
            : undefined,
      },
      {
        action: 'interrupt-workload',
        text: t(
          'Save a copy, then correct or remove those fields so that the change can be applied. If only the platform set them, open a support case first.',
        ),
      },
    ],
  }),
} satisfies Record<string, Advise>;
