// Every message takes this one path to its known error, whichever object reported it.
import { eventTime } from '../../cluster/conditions';
import { type KnownError, matchError, type Reporter } from '../../cluster/messages/errors';
import { slowDisksIn } from '../../cluster/messages/objects';
import type { Event, Pod } from '../../cluster/objects';
import { warningsIn } from '../../cluster/queries';
import { nodeResource, type Resource, resourceOf } from '../../cluster/resource';
import type { Reader } from '../reader';
import { readDestination } from './destination';
import { withoutRequiring } from './detector';
import { readWebhooks } from './webhook/configurations';

/** What is known of where an error happened. A step that needs more is left out. */
export interface Site {
  node?: string;
  namespace?: string;
  image?: string;
  /** The object that was refused. */
  object?: Resource;
  /** The pod that failed. */
  pod?: Pod;
  /** False for an add-on or an application, to which the remedies for the platform do not apply. */
  isOfRelease?: boolean;
}

export interface Message extends Site {
  text: string;
  error: KnownError | undefined;
  /** What the error points to: a webhook's configuration, an APIService, the bypassed Proxy, policies or nodes. */
  culprits: Resource[];
  /** The Service in the cluster that does not answer. */
  service?: Resource;
}

export const newestFirst = (events: readonly Event[]): Event[] =>
  [...events].sort((a, b) => (eventTime(b) ?? 0) - (eventTime(a) ?? 0));

export const eventText = ({ reason = '', message = '' }: Event): string => `${reason}: ${message}`;

function readCulprits({ pointsTo, subject: name }: KnownError, { image }: Site, reader: Reader): Resource[] {
  if (pointsTo.includes('webhook'))
    return readWebhooks(reader)
      .webhooks.filter(({ definition }) => definition.name === name)
      .map(({ configuration }) => configuration);
  if (pointsTo.includes('image-policy') && image)
    return reader
      .ask({ kind: 'ClusterImagePolicy' })
      .items.filter(({ spec }) => spec?.scopes?.some((scope) => image.includes(scope.replace(/^\*/, ''))))
      .map((policy) => resourceOf('ClusterImagePolicy', policy));
  // The etcd Operator's condition says that a disk is slow, and only its events say whose.
  const events = reader.ask(warningsIn('openshift-etcd-operator'), pointsTo.includes('etcd-disk')).items;
  const slow = newestFirst(events).map(({ message }) => slowDisksIn(message));
  return (slow.find((nodes) => nodes.length > 0) ?? []).map((name) => nodeResource({ name }));
}

export function readMessage(
  text: string | undefined,
  site: Site,
  reader: Reader,
  reporter: Reporter = 'pod',
): Message | undefined {
  if (!text) return undefined;
  const error = matchError(reader.knownErrors, text, reporter);
  const base = withoutRequiring(reader);
  const { service, culprits = error ? readCulprits(error, site, base) : [] } = error
    ? readDestination(text, error, base)
    : {};
  const node = culprits.find(({ kind }) => kind === 'Node')?.name ?? site.node;
  return { ...site, node, text, error, culprits, service };
}

/** The admission webhook that the API server could not reach. One that answered with a denial is not meant. */
export const unreachableWebhook = (message: Message | undefined): string | undefined =>
  message?.error?.pointsTo.includes('webhook-service') ? message.error.subject : undefined;
