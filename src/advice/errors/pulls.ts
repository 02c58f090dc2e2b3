import type { KnownError } from '../../cluster/messages/errors';
import type { Pod } from '../../cluster/objects';
import { isPlatformNamespace } from '../../cluster/safeguards';
import type { Site } from '../../diagnosis/detect/message';
import { nameList, type Translate } from '../../shared/text';
import type { Worded } from '../actions/action';
import { oc, ocColumns, ocFetchOnHost } from '../commands';
import { changeInfrastructure, changeObject, changeSetting, type Step, type Steps } from '../steps';
import { type ErrorTable, ON_NODE } from './entry';

const NODE_PULL_SECRET = '--authfile=/var/lib/kubelet/config.json';

/** OpenShift gives every pod one for its internal registry. */
const ownPullSecrets = (pod: Pod | undefined): string[] =>
  (pod?.spec?.imagePullSecrets ?? []).flatMap(({ name }) =>
    name && !name.includes('-dockercfg-') ? name : [],
  );

/** The node's own error is fuller than what reaches the API. The node has only the global pull secret. */
function pullByHand({ node, image, pod }: Site, t: Translate): Step | undefined {
  if (!node || !image || ownPullSecrets(pod).length > 0) return undefined;
  const command = ocFetchOnHost(node, 'podman', 'pull', NODE_PULL_SECRET, `docker://${image}`);
  return { text: t('Pull the image on the node, to see the whole error'), command };
}

export const listMirrors = (text: string): Worded => ({
  text,
  command: oc('get', 'imagedigestmirrorsets,imagecontentsourcepolicies', '-o', 'yaml'),
});

/** Whatever the registry answers, a pull depends on three settings. */
export const unknownPullSteps = (site: Site, t: Translate): Steps => [
  pullByHand(site, t),
  listMirrors(
    t(
      'If it is the pull that fails, check that the pull secret is valid for the registry, that any proxy lets the pull through, and that the mirror has the image',
    ),
  ),
];

export const readImageConfig = (text: string): Worded => ({
  text,
  command: oc('get', 'images.config.openshift.io/cluster', '-o', 'yaml'),
});

/** A disconnected node that goes to the source registry fails in the same way as one whose network is broken. */
export function unlessMirrored({ origin, viaMirror }: KnownError, t: Translate): Step | false {
  const text = t(
    "The error names no mirror. If the cluster is disconnected, apply the ImageDigestMirrorSet for this image's repository",
  );
  return origin === 'pull' && !viaMirror && changeSetting('mirrors', listMirrors(text));
}

/** Whatever is in the global pull secret, every namespace can pull with. */
const needsOwnSecret = ({ pod, namespace }: Site): boolean =>
  pod !== undefined && (ownPullSecrets(pod).length > 0 || !isPlatformNamespace(namespace));

function ownSecretText({ pod, namespace }: Site, t: Translate): string {
  const name = nameList(ownPullSecrets(pod), t);
  return name
    ? t(
        "With the workload's owner, put valid credentials for that registry into Secret {{name}} in namespace {{namespace}}.",
        { name, namespace },
      )
    : t(
        "With the workload's owner, give it a pull secret for that registry in namespace {{namespace}}. Credentials in the global pull secret would serve every namespace.",
        { namespace },
      );
}

export const PULL_ERRORS: ErrorTable = {
  'registry-forbidden': {
    pattern: /is rejected by policy/,
    only: ON_NODE,
    meaning: (_, t) => t("The cluster's image configuration does not allow the registry."),
    steps: (_, t) => [
      readImageConfig(t('Check allowedRegistries and blockedRegistries')),
      changeSetting('registry-policy', {
        text: t('Allow the registry there. The change is rolled out to every node.'),
      }),
    ],
  },
  signature: {
    pattern: /SignatureValidationFailed|Source image rejected|signature was required/,
    only: ON_NODE,
    pointsTo: ['image-policy'],
    meaning: (_, t) =>
      t(
        "The node's image policy demands a Sigstore signature for the image, and finds no valid one. This is a separate check from that of the release's own signature.",
      ),
    steps: (_, t) => [
      {
        text: t('Find the ClusterImagePolicy whose scope covers the image'),
        command: ocColumns('clusterimagepolicies', 'SCOPES:.spec.scopes'),
      },
      changeInfrastructure(
        t(
          'With a mirror, copy the Sigstore signatures (the sha256-DIGEST.sig tags) to it along with the images. If the policy is your own, check its key and its scope.',
        ),
      ),
    ],
  },
  'no-mirror': {
    pattern: /registry \S{1,300} is blocked in/,
    only: ON_NODE,
    isOfWorkload: true,
    meaning: (_, t) => t('The registry is blocked on the node, and no mirror is configured for this image.'),
    steps: (_, t) => [
      listMirrors(t("Look for the image's repository among the mirrored sources")),
      changeSetting('mirrors', {
        text: t('Apply the ImageDigestMirrorSet that was generated when the release was mirrored.'),
      }),
    ],
  },
  'pull-credentials': {
    pattern:
      /unauthorized|authentication required|invalid username\/password|access to the (?:requested )?resource is (?:denied|not authorized)|403 \(?Forbidden/i,
    only: ['pull'],
    meaning(error, t) {
      if (needsOwnSecret(error)) return t("The registry rejects the pod's credentials.");
      return error.viaMirror
        ? t("The mirror rejects the cluster's pull secret.")
        : t("The registry rejects the cluster's pull secret.");
    },
    steps(error, t) {
      if (needsOwnSecret(error)) return [changeObject(ownSecretText(error, t))];
      const text = t(
        'Put valid credentials for that registry into the global pull secret, pull-secret in openshift-config, and keep its other entries.',
      );
      const mirror = t(
        'The error names no mirror. If the cluster should use one, check that it is configured for this repository',
      );
      return [
        pullByHand(error, t),
        changeSetting('pull-secret', { text }),
        !error.viaMirror && listMirrors(mirror),
      ];
    },
  },
  'image-missing': {
    pattern: /manifest unknown|name unknown|blob unknown|no image found in (?:manifest list|image index)/i,
    only: ON_NODE,
    isOfWorkload: true,
    meaning: ({ viaMirror }, t) =>
      viaMirror ? t('The mirror does not have the image.') : t('The registry does not have the image.'),
    steps: (_, t) => [
      listMirrors(t("Check which mirror serves the image's repository")),
      changeSetting('mirrors', {
        text: t(
          'Mirror the whole release again, for every architecture of the cluster, and apply the ImageDigestMirrorSet that this generates. Without a mirror, check the name and digest of the image.',
        ),
      }),
    ],
  },
};
