import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import type { Obstacle } from '../../cluster/eviction';
import { unique } from '../../cluster/ordering';
import { budgetsIn } from '../../cluster/queries';
import { resourceOf } from '../../cluster/resource';
import { read } from '../../cluster/snapshot';
import { readNodeDetails } from '../../evidence/focus';
import type { NodeStatus } from '../../update/nodes';
import { ResourceLink } from '../text/links';
import { EntryList } from './EntryList';

export function DrainBlockers({
  node,
  assessment,
}: {
  node: NodeStatus;
  assessment: Assessment;
}): React.ReactElement {
  const { update, snapshot, t } = assessment;
  const { drain, pods } = readNodeDetails(node, assessment).facts;
  const blockers = drain?.blockers ?? [];
  const reasons: Record<Obstacle, string> = {
    terminating: t('Evicted, and still terminating'),
    'virtual-machine': t('A virtual machine that has to migrate or stop'),
    'two-budgets': t('Under more than one budget, so it is never evicted'),
    'impossible-budget': t('Its budget can never allow an eviction'),
    'budget-at-zero': t('Its budget waits for another pod to be ready'),
  };
  const asked = unique(pods.items.map(({ metadata }) => metadata.namespace ?? '')).map((namespace) =>
    read(snapshot, budgetsIn(namespace)),
  );
  const from =
    pods.state === 'ready'
      ? { kind: 'PodDisruptionBudget', sources: asked.filter(({ state }) => state !== 'loading') }
      : { kind: 'Pod', sources: [read(snapshot, pods.query)] };
  return (
    <EntryList title={t('What the drain waits for')} testId="blockers" entries={blockers} from={from}>
      {({ pod, budgets, obstacle }) => (
        <>
          <div>{reasons[obstacle]}</div>
          <div className="update-status-plugin-row">
            <ResourceLink resource={resourceOf('Pod', pod)} update={update} />
            {budgets.map((budget) => (
              <ResourceLink
                key={budget.metadata.name}
                resource={resourceOf('PodDisruptionBudget', budget)}
                update={update}
              />
            ))}
          </div>
        </>
      )}
    </EntryList>
  );
}
