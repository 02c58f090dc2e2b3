import { nodeResource, type Resource, resourceKey } from '../cluster/resource';
import { nameList } from '../shared/format';
import { uniqueBy } from '../shared/ordering';
import type { Translate } from '../shared/translate';
import { type Finish, finishOf, type FinishState, type Milestone } from '../update/finish';
import type { Update } from '../update/update';
import type { Diagnosis } from './diagnose';
import { releaseName } from './wording';

/** How things stand once the update has no work left. */
export interface Outcome {
  state: FinishState;
  /** What keeps it from `finished`, as a sentence. */
  reason: string | undefined;
  /** The objects that are unwell or behind. */
  resources: Resource[];
}

export function behindSentence({ behind }: Finish, { topology, to }: Update, t: Translate): string {
  if (topology !== 'hosted')
    return t('The control plane is at {{to}}, but no MachineConfigPool updates {{names}}', {
      to: releaseName(to),
      names: nameList(behind, t, 1),
    });
  return t('The control plane is at {{to}}, but the NodePools of {{names}} are at an older minor version', {
    to: releaseName(to),
    names: nameList(behind, t, 1),
  });
}

function reasonOf(finish: Finish, { update, t }: Diagnosis): string | undefined {
  const { state, unwell, hasNoNodes, unread } = finish;
  if (state === 'finished') return undefined;
  if (state === 'nodes-behind') return behindSentence(finish, update, t);
  if (state === 'unverified')
    return t('These could not all be read: {{names}}', { names: nameList(unread, t) });
  if (hasNoNodes) return t('No NodePool has given this hosted cluster a node');
  return t('Not healthy: {{names}}', {
    names: nameList(
      unwell.map(({ kind, name }) => `${kind} ${name}`),
      t,
    ),
  });
}

/** Undefined while the update has work left before that milestone. */
export function outcomeOf(diagnosis: Diagnosis, milestone: Milestone): Outcome | undefined {
  const { update, now, loading } = diagnosis;
  const finish = milestone === 'done' || loading ? diagnosis.finish : finishOf(update, milestone, now);
  return (
    finish && {
      state: finish.state,
      reason: reasonOf(finish, diagnosis),
      resources: uniqueBy([...finish.unwell, ...finish.behind.map(nodeResource)], resourceKey),
    }
  );
}
