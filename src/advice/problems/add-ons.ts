import { nameList, sentences } from '../../shared/text';
import { quote } from '../causes';
import { changeObject, interrupt, listPods, lookAt } from '../steps';
import type { Advice } from './advice';

const MAX_ERRORS = 5;

export const ADD_ON_ADVICE = {
  'ceph-in-error': ({ object, errors }, { t }) => ({
    title: t('Ceph in namespace {{namespace}} reports HEALTH_ERR', { namespace: object.namespace }),
    detail: sentences(
      t(
        'Rook holds the drain of a storage node until Ceph has recovered, and evicted pods may not get their volumes back.',
      ),
      quote(errors.slice(0, MAX_ERRORS).join('; '), t),
    ),
    steps: [
      lookAt(object, t),
      listPods(t("Check Ceph's pods"), object.namespace),
      interrupt(
        t(
          'Repair what the Ceph status names, and wait for HEALTH_OK. Leave its PodDisruptionBudgets alone: they protect the data.',
        ),
      ),
    ],
  }),

  'next-add-on-failed': ({ object, service, reason }, { t }) => ({
    title: t('Operator {{name}} in namespace {{namespace}} has failed', {
      name: object.name,
      namespace: object.namespace,
    }),
    detail: sentences(
      {
        storage: t('It manages storage, which every pod that the update moves needs in order to come back.'),
        virtualization: t('It manages virtualization, without which a drain cannot move a virtual machine.'),
        other: t('An update does not wait for it.'),
      }[service ?? 'other'],
      quote(reason, t),
    ),
    steps: [
      lookAt(object, t),
      listPods(t("Check the Operator's pods"), object.namespace),
      service &&
        interrupt(
          t(
            'Repair what it reports, and wait for the phase Succeeded. Do not uninstall it while it is in use.',
          ),
        ),
    ],
  }),

  'next-kernel-module': ({ object, nodes, kernels, laterKernels }, { t }) => ({
    title: t('Kernel module {{name}} is tied to particular kernels', { name: object.name }),
    detail: sentences(
      t(
        'None of its kernelMappings follows a new kernel, so it may not load on {{nodes}} after the update.',
        { nodes: nameList(nodes, t) },
      ),
      kernels.length > 0 && t('Kernel today: {{names}}.', { names: nameList(kernels, t) }),
      laterKernels.length > 0 &&
        t("It also maps {{names}}. Check that this is the new release's kernel.", {
          names: nameList(laterKernels, t),
        }),
    ),
    steps: [
      lookAt(object, t),
      changeObject(
        t(
          "Add a mapping with an image or a build for the new release's kernel, and test it with a PreflightValidationOCP.",
        ),
      ),
    ],
  }),
} satisfies Advice;
