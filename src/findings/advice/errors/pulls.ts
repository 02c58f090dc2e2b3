import type { Pod } from '../../../cluster/objects';
import { isPlatformNamespace } from '../../../cluster/safeguards';
import { nameList } from '../../../shared/format';
import type { Translate } from '../../../shared/translate';
import type { Step } from '../../finding';
import type { Worded } from '../actions/action';
import { oc, ocFetchOnHost, ocNodeLog } from '../commands';
import type { Advice, Advise, Site } from './advice';

/** OpenShift gives every pod one for its internal registry. */
const ownPullSecrets = (pod: Pod | undefined): string[] =>
  (pod?.spec?.imagePullSecrets ?? []).flatMap(({ name }) =>
    name && !name.includes('-dockercfg-') ? name : [],
  );

/** The node's own error is fuller than what reaches the API. */
export const pullByHand = ({ node, image, pod }: Site, t: Translate): Step[] =>
  // The node has only the global pull secret.
  node && image && ownPullSecrets(pod).length === 0
    ? [
        {
          text: t('Pull the image on the node, to see the whole error'),
          command: ocFetchOnHost(
            node,
            'podman',
            'pull',
            '--authfile=/var/lib/kubelet/config.json',
            `docker://${image}`,
          ),
        },
      ]
    : [];

const listMirrors = (text: string): Worded => ({
  text,
  command: oc('get', 'imagedigestmirrorsets,imagecontentsourcepolicies', '-o', 'yaml'),
});

export const changeMirrors = (text: string): Step => ({
  action: 'change-configuration',
  setting: 'mirrors',
  ...listMirrors(text),
});

export const readRuntimeLog = (node: string, t: Translate): Step => ({
  text: t("Read CRI-O's log on the node"),
  command: ocNodeLog(node, 'crio'),
});

/** Whatever is in the global pull secret, every namespace can pull with. */
function workloadCredentials({ pod, namespace }: Site, t: Translate): Advice | undefined {
  const names = ownPullSecrets(pod);
  if (!pod || (names.length === 0 && isPlatformNamespace(namespace))) return undefined;
  const text =
    names.length > 0
      ? t(
          "With the workload's owner, put valid credentials for that registry into Secret {{name}} in namespace {{namespace}}.",
          { name: nameList(names, t), namespace },
        )
      : t(
          "With the workload's owner, give it a pull secret for that registry in namespace {{namespace}}. Credentials in the global pull secret would serve every namespace.",
          { namespace },
        );
  return {
    meaning: t("The registry rejects the pod's credentials."),
    steps: [{ action: 'change-object', text }],
  };
}

export const PULL_ADVICE = {
  signature: (_, t) => ({
    meaning: t(
      "The node's image policy demands a Sigstore signature for the image, and finds no valid one. This is a separate check from that of the release's own signature.",
    ),
    steps: [
      {
        text: t('Find the ClusterImagePolicy whose scope covers the image'),
        command: oc(
          'get',
          'clusterimagepolicies',
          '-o',
          'custom-columns=NAME:.metadata.name,SCOPES:.spec.scopes',
        ),
      },
      {
        action: 'change-infrastructure',
        text: t(
          'With a mirror, copy the Sigstore signatures (the sha256-DIGEST.sig tags) to it along with the images. If the policy is your own, check its key and its scope.',
        ),
      },
    ],
  }),
  'registry-forbidden': (_, t) => ({
    meaning: t("The cluster's image configuration does not allow the registry."),
    steps: [
      {
        text: t('Check allowedRegistries and blockedRegistries'),
        command: oc('get', 'images.config.openshift.io/cluster', '-o', 'yaml'),
      },
      {
        action: 'change-configuration',
        setting: 'registry-policy',
        text: t('Allow the registry there. The change is rolled out to every node.'),
      },
    ],
  }),
  'no-mirror': (_, t) => ({
    meaning: t('The registry is blocked on the node, and no mirror is configured for this image.'),
    steps: [
      listMirrors(t("Look for the image's repository among the mirrored sources")),
      {
        action: 'change-configuration',
        setting: 'mirrors',
        text: t('Apply the ImageDigestMirrorSet that was generated when the release was mirrored.'),
      },
    ],
  }),
  'pull-credentials': (error, t) =>
    workloadCredentials(error, t) ?? {
      meaning: error.viaMirror
        ? t("The mirror rejects the cluster's pull secret.")
        : t("The registry rejects the cluster's pull secret."),
      steps: [
        ...pullByHand(error, t),
        {
          action: 'change-configuration',
          setting: 'pull-secret',
          text: t(
            'Put valid credentials for that registry into the global pull secret, pull-secret in openshift-config, and keep its other entries.',
          ),
        },
        ...(error.viaMirror
          ? []
          : [
              listMirrors(
                t(
                  'The error names no mirror. If the cluster should use one, check that it is configured for this repository',
                ),
              ),
            ]),
      ],
    },
  'image-missing': ({ viaMirror }, t) => ({
    meaning: viaMirror
      ? t('The mirror does not have the image.')
      : t('The registry does not have the image.'),
    steps: [
      listMirrors(t("Check which mirror serves the image's repository")),
      {
        action: 'change-configuration',
        setting: 'mirrors',
        text: t(
          'Mirror the whole release again, for every architecture of the cluster, and apply the ImageDigestMirrorSet that this generates. Without a mirror, check the name and digest of the image.',
        ),
      },
    ],
  }),
  'pull-hangs': ({ node, pod }, t) => ({
    meaning: t('The pull of the image began and does not finish.'),
    // Without a pod it is not CRI-O that pulls: rpm-ostree fetches the OS image.
    steps:
      node && pod
        ? [
            readRuntimeLog(node, t),
            {
              action: 'delete-pod',
              pod,
              text: t('Delete the pod, so that its replacement pulls the image again'),
            },
            {
              action: 'restart-service',
              node,
              unit: 'crio',
              text: t("If pulls go on hanging, check the node's route to the registry, then restart CRI-O"),
            },
          ]
        : [
            {
              action: 'change-infrastructure',
              text: t(
                'Check the registry, and any proxy or firewall that could cut off a long download. The pull is tried again by itself.',
              ),
            },
          ],
  }),
} satisfies Record<string, Advise>;
