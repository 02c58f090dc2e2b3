import type { Condition } from '../objects';

// Messages are not an API: these readers are loose, and bounded so that they take linear time.

/** A Kubernetes name, which is also safe to place in a command or a path. */
export const NAME = '[a-z0-9][a-z0-9.-]{0,252}';

const MAX_NAMES = 100;

const NAME_LIST = `${NAME}(?:, ${NAME}){0,99}`;
const AWAITED = new RegExp(
  `(?:waiting on|waiting up to \\d{1,3} minutes on|for these operators:|minutes and) (${NAME_LIST})`,
  'g',
);
const UPDATING = new RegExp(`(?:waiting on|minutes and) (${NAME_LIST})`, 'g');
const NOT_READY = new RegExp(`node "(${NAME})" not ready`, 'g');

const capturedNames = (message: string, pattern: RegExp): string[] =>
  [...message.matchAll(pattern)].flatMap((match) => match[1]?.split(', ') ?? []).slice(0, MAX_NAMES);

/** The operators that are awaited for their versions, not for their health. */
export const operatorsUpdatingIn = (message = ''): string[] => capturedNames(message, UPDATING);

/** The operators in "waiting on a, b", and in its slow and degraded forms. */
export const awaitedOperators = (message = ''): string[] => capturedNames(message, AWAITED);

/** The nodes in a static pod operator's `node "NAME" not ready since ...`. */
export const nodesCalledNotReady = (message = ''): string[] => capturedNames(message, NOT_READY);

// A static pod is named for its node.
const STATIC_POD =
  /^(etcd|kube-apiserver|kube-controller-manager|openshift-kube-scheduler|(installer|revision-pruner)-\d{1,9}(-retry-\d{1,9})?)(-guard)?-/;

/** The whole names in a message, so that worker-2 is found neither in worker-20 nor in rendered-worker-2. */
export function namesIn(message = ''): Set<string> {
  const words = message.match(/\w(?:[\w.-]{0,251}\w)?/g) ?? [];
  return new Set(words.flatMap((word) => [word, word.replace(STATIC_POD, '')]));
}

/** From etcd's "2 of 3 members are available, master-2 is unhealthy". */
export const missingMembersIn = (message: string): string[] =>
  message
    .split('\n')
    .filter((line) => line.includes(' members are available, '))
    .flatMap((line) => line.split(', '))
    .flatMap((part) => /^(\S+) (?:is unhealthy|has not started)/.exec(part)?.[1] ?? []);

// Operators seldom name the node that they miss, so their wording has to tell.

const wordsOf = ({ reason = '', message = '' }: Condition): string => `${reason} ${message}`;

const MISSING_NODE = {
  'every-node': /DaemonSet|RolloutHung/i,
  'control-plane': /NodeController|quorum|member|instances are unavailable|RequiredPools/i,
  'any-node': /\bnodes?\b|replica|UnavailablePod|DNSDegraded/i,
};

/** The nodes that the Operator seems to need, if it describes a missing one. */
export const nodesNeededBy = (condition: Condition): string | undefined =>
  Object.entries(MISSING_NODE).find(([, pattern]) => pattern.test(wordsOf(condition)))?.[0];

/** dns counts the pods of its DaemonSets without saying that they are such. */
export const awaitsDaemonSet = (message: string): boolean =>
  /DaemonSet|(DNS|node-resolver) pods, want/i.test(message);

export const isAboutRoutes = (condition: Condition): boolean =>
  /RouteHealth|RouteEndpoint|IngressState/.test(wordsOf(condition));

const AWAITS_PODS =
  /waiting for [\w ]{0,40}(Deployment|DaemonSet)|does not have available replicas|\b0 replicas available|no \S{1,200} pods available|requested instances are unavailable/i;

/** The lines in which an Operator says that it waits for pods of its own. */
export const waitsForPodsIn = ({ message = '' }: Condition): string[] =>
  message
    .slice(0, 4000)
    .split('\n')
    .filter((line) => AWAITS_PODS.test(line));

export const rejectsConfiguration = (condition: Condition): boolean =>
  /Invalid(\w{0,20}Config|Spec)|Config\w{0,20}Invalid|ConfigObserv.{0,300}(IDP|spec\.)|(pars|unmarshal|decod|validat)\w{0,3} .{0,80}config|invalid \S{0,40} ?config|error (unmarshaling|converting YAML)|unknown field/i.test(
    wordsOf(condition).slice(0, 4000),
  );

/** Most Operators join the conditions of their own resource into the ClusterOperator's, and begin each line with its type. */
export const joinedConditionIn = (line: string): string | undefined =>
  /^[A-Z]\w{1,150}(?:Available|Degraded|Progressing)(?=: )/.exec(line)?.[0];

const MAX_LINES = 50;
const LINE = new RegExp(`^(${NAME}): `);

/** The KubeAPIServer's condition on conversion webhooks has a line for each CustomResourceDefinition. */
export const definitionsIn = (message = ''): { name: string; line: string }[] =>
  message.split('\n', MAX_LINES).flatMap((line) => {
    const name = LINE.exec(line)?.[1];
    return name ? { name, line } : [];
  });
