// Settings and faults of the platform that stall an update, and that no cluster Operator names.
import { nameList, sentences } from '../../shared/text';
import { nodeNamed } from '../../update/update';
import { quote } from '../causes';
import { admissionRemedy } from '../errors/admission';
import { askSupport, changeInfrastructure, interrupt, listPods, lookAt, type Step } from '../steps';
import type { Advice, Checks } from './advice';
import { needsMachineApi } from './node-health';

export const PLATFORM_ADVICE = {
  'operator-unmanaged': ({ status: { name }, setting, stalls }, { t }) => ({
    title: t('Cluster Operator {{name}} is Unmanaged', { name }),
    detail: stalls
      ? t(
          'Its managementState is Unmanaged, so it rolls out nothing and never reports the new version. An update waits at it with no time limit.',
        )
      : t('An update does not wait for it, but leaves what it manages at the old version.'),
    steps: stalls ? [setting && lookAt(setting, t), { action: 'manage-operator', name, setting }] : [],
  }),

  'control-plane-machine-failed'({ object, nodeName, error, holds }, { update, t }) {
    const { name } = object;
    const repair: Step = nodeName
      ? { action: 'replace-etcd-member', node: nodeName }
      : interrupt(
          t(
            'It records no node. Check that no control plane node runs on its instance, and correct what its error names. Then delete Machine {{name}}, and see that a new one is created.',
            { name },
          ),
        );
    return {
      title: t('Control plane Machine {{name}} has failed', { name }),
      detail: sentences(
        error && quote(error.replace(/\.?$/, '.'), t),
        t('The Machine API does not retry a Failed Machine, so it has to be replaced.'),
        holds.length > 0 &&
          t('An update waits at cluster Operator {{name}} until then.', { name: holds[0]?.name }),
        nodeNamed(nodeName, update)?.config.ready &&
          t(
            'Its node {{name}} is still ready, and deleting the Machine would take that node and its etcd member away.',
            { name: nodeName },
          ),
      ),
      steps: [
        lookAt(object, t),
        changeInfrastructure(
          t('Check its instance at the infrastructure provider, and correct what made it fail.'),
        ),
        repair,
        askSupport(t),
      ],
    };
  },

  'conversion-webhook-unreachable'({ object, service }, { subjects: names, t }) {
    const pods =
      service &&
      listPods(t('Check the pods behind Service {{name}}', { name: service.name }), service.namespace);
    return {
      title: t('The conversion webhook of {{names}} does not answer', { names }),
      detail: t(
        'The API server cannot serve the objects that need conversion. Once the update restarts the control plane, that can stop garbage collection and degrade cluster Operator kube-controller-manager.',
      ),
      steps: [pods ?? lookAt(object, t)],
      last: [
        interrupt(
          t(
            'Repair or reinstall the Operator that serves the webhook. Delete its CustomResourceDefinitions only if the product is gone for good: that deletes all of their objects.',
          ),
        ),
      ],
    };
  },

  'next-scc-takes-priority': ({ object: { name }, priority, grantees, changesPods }, { t }) => ({
    title: t("SecurityContextConstraints {{name}} may be chosen for the platform's new pods", { name }),
    detail: sentences(
      t(
        'It has priority {{priority}}, so it comes before the usual ones for any pod that may use it and names no other.',
        { priority },
      ),
      grantees.length > 0
        ? t('It is granted to {{names}}.', { names: nameList(grantees, t) })
        : t('The Operators that are cluster admins may use it.'),
      changesPods &&
        t('It gives a pod a read-only root file system or a fixed user, with which the pod may not start.'),
      t('Running pods are not affected until the update replaces them.'),
    ),
    steps: admissionRemedy({ by: 'SecurityContextConstraints', names: [name] }, '', t).steps,
  }),
} satisfies Advice;

export const PLATFORM_CHECKS: Checks = {
  /** An Operator is Unmanaged. That is only a note for the image registry and the samples, which an update does not wait for. */
  'next-operator-unmanaged': {
    label: (t) => t('Unmanaged Operators'),
    problems: ['operator-unmanaged'],
    lists: ['ClusterOperator'],
  },
  /** A control plane Machine is Failed. */
  'next-machine-failed': {
    label: (t) => t('Control plane Machines'),
    problems: ['control-plane-machine-failed'],
    whyNotApplicable: needsMachineApi,
  },
  /** The API server cannot reach the conversion webhook of a CustomResourceDefinition. */
  'next-conversion-webhook-down': {
    label: (t) => t('Conversion webhooks'),
    problems: ['conversion-webhook-unreachable'],
  },
  /** SecurityContextConstraints have a priority, and are granted to the platform's service accounts or change how a pod runs. */
  'next-scc-takes-priority': { label: (t) => t('SecurityContextConstraints') },
};
