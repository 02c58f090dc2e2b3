import { podsPath } from '../../../cluster/console-paths';
import type { KnownError } from '../../../cluster/messages/errors';
import type { Translate } from '../../../shared/translate';
import type { Step } from '../../finding';
import type { Worded } from '../actions/action';
import { oc, ocFetchOnHost, ocOnHost } from '../commands';
import { type Advise, onNode, type Site } from './advice';
import { changeMirrors } from './pulls';

const readProxy = (text: string): Worded => ({
  text,
  command: oc('get', 'proxies.config.openshift.io/cluster', '-o', 'yaml'),
});

/** A disconnected node that goes to the source registry fails in the same way as one whose network is broken. */
const unlessMirrored = ({ origin, viaMirror }: KnownError, t: Translate): Step[] =>
  origin === 'pull' && !viaMirror
    ? [
        changeMirrors(
          t(
            "The error names no mirror. If the cluster is disconnected, apply the ImageDigestMirrorSet for this image's repository",
          ),
        ),
      ]
    : [];

const connect = ({ node, subject }: KnownError & Site, text: string): Step[] =>
  node && subject
    ? [
        {
          text,
          command: ocFetchOnHost(
            node,
            'curl',
            '-sSv',
            '--max-time',
            '10',
            '-o',
            '/dev/null',
            `https://${subject}/`,
          ),
        },
      ]
    : [];

export const CONNECTION_ADVICE = {
  dns(error, t) {
    const { node, subject: host, origin } = error;
    const meaning = host
      ? t('The name {{host}} cannot be resolved.', { host })
      : t('A host name cannot be resolved.');
    const resolve =
      node && host
        ? [
            {
              text: t('See whether the node itself resolves the name'),
              command: ocOnHost(node, 'getent', 'hosts', host),
            },
          ]
        : [];
    if (origin !== 'pod') {
      const text = t("Correct the DNS record, or the name servers in the node's /etc/resolv.conf.");
      return {
        meaning,
        steps: [...resolve, ...unlessMirrored(error, t), { action: 'change-infrastructure', text }],
      };
    }
    return {
      meaning,
      steps: [
        {
          text: t("Check the cluster's DNS pods, and read their logs"),
          url: podsPath('openshift-dns'),
          command: oc('-n', 'openshift-dns', 'get', 'pods', '-o', 'wide'),
        },
        ...resolve,
        {
          action: 'change-infrastructure',
          text: t(
            "If the DNS pods are healthy, correct the record in your own DNS, or the forwarders in the cluster's DNS configuration",
          ),
          command: oc('get', 'dnses.operator.openshift.io/default', '-o', 'yaml'),
        },
      ],
    };
  },
  certificate: (error, t) => ({
    meaning: t("The server's certificate is not trusted, or is for another name."),
    steps: [
      ...connect(error, t('See who issued the certificate, and for which names')),
      error.origin === 'pod'
        ? {
            action: 'change-configuration',
            setting: 'proxy',
            ...readProxy(
              t(
                "Add its CA to the ConfigMap that the cluster's Proxy names in trustedCA, or replace the certificate",
              ),
            ),
          }
        : {
            action: 'change-configuration',
            setting: 'registry-ca',
            text: t(
              "Add its CA to the ConfigMap that the cluster's image configuration names in additionalTrustedCA, or replace the certificate",
            ),
            command: oc('get', 'images.config.openshift.io/cluster', '-o', 'yaml'),
          },
    ],
  }),
  'certificate-expired': (error, t) => ({
    meaning: t('A certificate has expired, or a clock is wrong.'),
    steps: [
      ...onNode(error.node, (node) => [
        { text: t("Check the node's clock"), command: ocOnHost(node, 'chronyc', 'tracking') },
      ]),
      {
        action: 'change-infrastructure',
        text: t('If the clock is right, renew the certificate of the server that the error names.'),
      },
    ],
  }),
  proxy: (_, t) => ({
    meaning: t('The HTTP proxy cannot be reached, or refuses the request.'),
    steps: [
      readProxy(t("Check the proxy's address and credentials, and the noProxy list")),
      { action: 'change-infrastructure', text: t('Repair the proxy, or let it pass requests to that host.') },
    ],
  }),
  'no-answer': (error, t) => ({
    meaning: error.subject
      ? t('Connections to {{address}} fail or time out.', { address: error.subject })
      : t('A connection fails or times out.'),
    steps: [
      ...connect(error, t('See whether the node itself reaches that address')),
      ...unlessMirrored(error, t),
      {
        action: 'change-infrastructure',
        text:
          error.origin === 'pod'
            ? t(
                'If the address is in the cluster, check the pods behind it and any NetworkPolicy. Otherwise check the load balancer, firewall or proxy on the way.',
              )
            : t('Bring the server back, or open the firewall or proxy between it and the node.'),
      },
    ],
  }),
} satisfies Record<string, Advise>;
