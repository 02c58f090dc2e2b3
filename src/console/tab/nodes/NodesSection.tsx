import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { NodeRow, PoolRow } from '../../../assessment/rows';
import { phaseLabels, poolKindLabel, shortKernel, shortOs } from '../../../assessment/wording';
import type { NodeInfo } from '../../../cluster/objects';
import { groupBy } from '../../../shared/ordering';
import type { Translate } from '../../../shared/text';
import { AttentionCount, isUnderWay, phaseLook, StageStatusLine } from '../Status';
import { FoldedSection } from '../sections';
import { type Choice, DataTable } from '../tables/DataTable';
import { ageColumn, type Column, nameColumn, statusCell } from '../tables/Table';
import { NOTHING } from '../time';
import { useTranslate } from '../useTranslate';
import { Pool } from './Pool';

const softwareColumn = (
  id: string,
  title: string,
  partOf: (info: NodeInfo) => string | undefined,
): Column<NodeRow> => ({
  id,
  title,
  sortKey: ({ software = {} }) => partOf(software),
  text: ({ software = {}, nextSoftware = {} }) => [partOf(software), partOf(nextSoftware)].join(' '),
  cell: ({ software = {}, nextSoftware = {} }) => {
    const now = partOf(software);
    const next = partOf(nextSoftware);
    return (
      <div className="update-status-plugin-unbroken">
        <div>{now ?? NOTHING}</div>
        {next && next !== now && <div className="update-status-plugin-subtle">{`→ ${next}`}</div>}
      </div>
    );
  },
});

function nodeColumns(poolKind: string, t: Translate): Column<NodeRow>[] {
  const phases = Object.keys(phaseLabels(t));
  const versionText = ({ version, phase }: NodeRow): string =>
    version ?? (phase === 'unmanaged' ? NOTHING : t('Unknown'));
  return [
    nameColumn('node', t('Name')),
    { id: 'pool', title: poolKind, sortKey: ({ pool }) => pool },
    {
      id: 'phase',
      title: t('Phase'),
      sortKey: ({ phase }) => phases.indexOf(phase),
      ...statusCell(phaseLook, t),
    },
    ageColumn(t('Time in phase')),
    {
      id: 'version',
      title: t('Version'),
      sortKey: ({ version }) => version,
      cell: versionText,
      text: versionText,
    },
    softwareColumn('os', t('OS'), ({ osImage }) => shortOs(osImage)),
    softwareColumn('kernel', t('Kernel'), ({ kernelVersion }) => shortKernel(kernelVersion)),
    softwareColumn('kubelet', t('Kubelet'), ({ kubeletVersion }) => kubeletVersion),
  ];
}

/** Trouble first. Grouping keeps the order by name, and is cheaper than a sort of thousands. */
function byUrgency(nodes: readonly NodeRow[], t: Translate): NodeRow[] {
  const groups = groupBy(nodes, ({ mark, phase }): string => mark?.severity ?? phase);
  return ['danger', 'warning', ...Object.keys(phaseLabels(t))].flatMap((group) => groups.get(group) ?? []);
}

const nodeChoices = (pools: PoolRow[], isHosted: boolean, t: Translate): Choice<NodeRow>[] => [
  {
    param: 'nodePool',
    anyLabel: isHosted ? t('Any NodePool') : t('Any MachineConfigPool'),
    options: Object.fromEntries(pools.map(({ name }) => [name, name])),
    valuesOf: ({ pool }) => [pool],
  },
  {
    param: 'nodePhase',
    anyLabel: t('Any phase'),
    options: { 'in-flight': t('In progress'), trouble: t('Needs attention'), ...phaseLabels(t) },
    valuesOf: ({ phase, isInFlight, mark }) => [phase, isInFlight && 'in-flight', mark && 'trouble'],
  },
];

export function NodesSection({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const t = useTranslate();
  const { nodes, topology } = assessment;
  const columns = React.useMemo(() => nodeColumns(poolKindLabel(topology, t), t), [topology, t]);
  const rows = React.useMemo(() => byUrgency(nodes, t), [nodes, t]);
  const pools = assessment.pools.filter(({ total }) => total > 0);
  if (pools.length + nodes.length === 0) return null;
  const stages = assessment.stages.filter(({ id }) => id === 'control-plane-nodes' || id === 'worker-nodes');
  const summary = (
    <>
      {stages.length === 0 &&
        t('{{count}} nodes', { count: nodes.length, defaultValue_one: '{{count}} node' })}
      {stages.map(({ id, title, state, count }) => (
        <span key={id} className="update-status-plugin-status">
          <span className="update-status-plugin-subtle">{title}</span>
          <StageStatusLine state={state} count={count} />
        </span>
      ))}
      <AttentionCount count={nodes.filter(({ mark }) => mark).length} />
    </>
  );
  return (
    <FoldedSection
      id="node"
      title={t('Nodes')}
      summary={summary}
      isCurrent={stages.some(({ state }) => isUnderWay(state))}
    >
      {topology === 'hosted' && (
        <div>
          {t(
            'The nodes of a hosted cluster are updated from its management cluster, apart from its control plane.',
          )}
        </div>
      )}
      {pools.length > 0 && (
        <div>
          {pools.map((pool) => (
            <Pool key={pool.name} pool={pool} />
          ))}
        </div>
      )}
      {nodes.length > 0 && (
        <DataTable
          table="node"
          label={t('Nodes')}
          rows={rows}
          columns={columns}
          filterLabel={t('Filter nodes')}
          choices={nodeChoices(pools, topology === 'hosted', t)}
        />
      )}
    </FoldedSection>
  );
}
