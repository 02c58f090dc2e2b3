import { conditionsOf, conditionText } from '../../../cluster/conditions';
import { says } from '../../../cluster/messages/phrases';
import type { Condition } from '../../../cluster/objects';
import { operatorObjectOf } from '../../../cluster/related-objects';
import { operatorResource, type Resource } from '../../../cluster/resource';
import { isInRelease } from '../../../cluster/run-levels';
import { isApplying } from '../../../update/update';
import { isPreflight } from '../../reader';
import { ownFault, withoutRequiring } from '../detector';

type Setting = Resource & { kind: 'Authentication' | 'Console' | 'DNS' | 'KubeAPIServer' | 'Network' };

const NETWORK: Setting = { kind: 'Network', name: 'cluster' };

/** The objects that are read. Nearly every Operator also says so in its conditions, which more users may read. */
const SETTINGS = new Map<string, Setting>([
  ['authentication', { kind: 'Authentication', name: 'cluster' }],
  ['console', { kind: 'Console', name: 'cluster' }],
  ['dns', { kind: 'DNS', name: 'default' }],
  ['kube-apiserver', { kind: 'KubeAPIServer', name: 'cluster' }],
  ['network', NETWORK],
]);

/** These report the new version even while they are Unmanaged. */
const NEVER_STALL = new Set(['image-registry', 'openshift-samples']);

const saysUnmanaged = ({ type, reason = '', message }: Condition): boolean =>
  type === 'Available'
    ? reason.endsWith('Unmanaged')
    : type === 'Upgradeable' && says(message, 'is-unmanaged');

export const unmanagedOperators = ownFault('health', (context) => {
  const { update, ask } = withoutRequiring(context);
  const operators = update.operators.filter(({ operator }) => isInRelease(operator));
  const isWanted = isPreflight(context) || isApplying(update);
  // Only the network Operator hides it from its conditions. A user who may not read its object may not read the others.
  const network = context.ask(
    { ...NETWORK, listOnly: true },
    isWanted && operators.some(({ name }) => name === 'network'),
  );
  const mayRead = isWanted && network.state !== 'forbidden';
  return operators.flatMap((status) => {
    const { name, operator, state } = status;
    const known = SETTINGS.get(name);
    const read = known && ask(state === 'updating' ? known : { ...known, listOnly: true }, mayRead);
    const sign = conditionsOf(operator).find(saysUnmanaged);
    if (!sign && read?.items[0]?.spec?.managementState !== 'Unmanaged') return [];
    // The object that has the managementState, where it is known.
    const setting = known ?? operatorObjectOf(operator);
    const resource = operatorResource(status);
    const stalls = !NEVER_STALL.has(name);
    return {
      object: setting ?? resource,
      related: [resource],
      evidence: [conditionText(sign)],
      acceptAs: name,
      holds: stalls ? [resource] : [],
      status,
      setting,
      stalls,
    };
  });
});
