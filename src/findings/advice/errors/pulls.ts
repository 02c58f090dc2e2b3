import { consolePath } from '../../../cluster/console-paths';
import type { Translate } from '../../../cluster/translate';
import type { Step } from '../../finding';
import { oc, ocNodeLog, ocOn } from '../commands';
import { type Advise, onNode, type Site } from './advice';

/** The node's own error is fuller than what reaches the API. */
export const pullByHand = ({ node, image }: Site, t: Translate): Step => ({
  text: t('Pull the image on the node, to see the whole error'),
  command:
    image && onNode(node, 'podman', 'pull', '--authfile=/var/lib/kubelet/config.json', `docker://${image}`),
});

export const listMirrors = (text: string): Step => ({
  text,
  command: oc('get', 'imagedigestmirrorsets,imagecontentsourcepolicies', '-o', 'yaml'),
});

export const readRuntimeLog = (node: string | undefined, t: Translate): Step => ({
  text: t("Read CRI-O's log on the node"),
  command: node && ocNodeLog(node, 'crio'),
});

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
      { text: t('Allow the registry there. The change is rolled out to every node.'), disruptive: true },
    ],
  }),
  'no-mirror': (_, t) => ({
    meaning: t('The registry is blocked on the node, and no mirror is configured for this image.'),
    steps: [
      listMirrors(t("Look for the image's repository among the mirrored sources")),
      { text: t('Apply the ImageDigestMirrorSet that was generated when the release was mirrored.') },
    ],
  }),
  'pull-credentials': (error, t) => ({
    meaning: error.viaMirror
      ? t("The mirror rejects the cluster's pull secret.")
      : t("The registry rejects the cluster's pull secret."),
    steps: [
      pullByHand(error, t),
      {
        text: t(
          'Put valid credentials for that registry into the global pull secret, pull-secret in openshift-config, and keep its other entries. A hosted cluster takes it from its HostedCluster.',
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
  }),
  'image-missing': ({ viaMirror }, t) => ({
    meaning: viaMirror
      ? t('The mirror does not have the image.')
      : t('The registry does not have the image.'),
    steps: [
      listMirrors(t("Check which mirror serves the image's repository")),
      {
        text: t(
          'Mirror the whole release again, for every architecture of the cluster, and apply the ImageDigestMirrorSet that this generates. Without a mirror, check the name and digest of the image.',
        ),
      },
    ],
  }),
  'pull-hangs': ({ node, object }, t) => ({
    meaning: t('The pull of the image began and does not finish.'),
    steps: [
      readRuntimeLog(node, t),
      ...(object?.kind === 'Pod'
        ? [
            {
              text: t('Delete the pod, so that its replacement pulls the image again'),
              url: consolePath(object),
              command: ocOn('delete', object),
              disruptive: true,
            },
          ]
        : []),
      {
        text: t("If the next pull hangs too, check the node's route to the registry, then restart CRI-O"),
        command: onNode(node, 'systemctl', 'restart', 'crio'),
        disruptive: true,
      },
    ],
  }),
} satisfies Record<string, Advise>;
