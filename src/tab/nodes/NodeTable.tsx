import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import type { NodeInfo } from '../../cluster/objects';
import { groupBy } from '../../cluster/ordering';
import { phaseLabels } from '../../report/labels';
import { type PoolSoftware, softwareOf } from '../../update/node-software';
import { phaseSince } from '../../update/node-steps';
import { isMoving, type NodeStatus } from '../../update/nodes';
import { blameOf } from '../findings/blame-of';
import { PHASE_TONES, Status } from '../Status';
import type { Column } from '../tables/column';
import { DataTable } from '../tables/DataTable';
import { Age, NOTHING } from '../text/Age';
import { DrawerLink } from '../text/links';
import { shortKernel, shortOs } from './software-text';

function Change({ now, next }: { now: string | undefined; next: string | undefined }): React.ReactElement {
  return (
    <div className="update-status-plugin-unbroken">
      <div>{now ?? NOTHING}</div>
      {next && next !== now && <div className="update-status-plugin-subtle">{`→ ${next}`}</div>}
    </div>
  );
}

function messageOf(node: NodeStatus, { t }: Assessment): string {
  const { config, phase } = node;
  if (phase === 'failed') return config.reason;
  if (isMoving(node)) return '';
  if (!config.ready) return t('Not ready');
  return config.cordoned ? t('Cordoned') : (config.pressure ?? '');
}

interface NodeTableProps {
  assessment: Assessment;
  software: ReadonlyMap<string | undefined, PoolSoftware>;
}

export function NodeTable({ assessment, software }: NodeTableProps): React.ReactElement {
  const { update, findings, now, t } = assessment;
  const phases = phaseLabels(t);
  const phaseOrder = Object.keys(phases);
  const blamed = React.useMemo(() => blameOf(findings, 'Node'), [findings]);
  // Trouble first. Grouping keeps the order by name, and is cheaper than a sort of thousands.
  const groups = groupBy(update.nodes, ({ name, phase }) => (blamed.has(name) ? 'blamed' : phase));
  const rows = ['blamed', ...phaseOrder].flatMap(
    (group) => (groups as Map<string, NodeStatus[]>).get(group) ?? [],
  );
  const target = ({ pool, reached }: NodeStatus): NodeInfo =>
    (reached ? undefined : software.get(pool)?.after) ?? {};
  const since = (node: NodeStatus): number | undefined =>
    phaseSince(node, update, assessment.evidence.nodes.get(node.name)?.records);
  const softwareColumn = (
    id: string,
    title: string,
    partOf: (info: NodeInfo) => string | undefined,
  ): Column<NodeStatus> => ({
    id,
    title,
    sortKey: (node) => partOf(softwareOf(node)),
    cell: (node) => <Change now={partOf(softwareOf(node))} next={partOf(target(node))} />,
  });

  const columns: Column<NodeStatus>[] = [
    {
      id: 'name',
      title: t('Name'),
      sortKey: ({ name }) => name,
      cell: ({ name }) => <DrawerLink to="node" name={name} />,
    },
    { id: 'pool', title: t('Pool'), sortKey: ({ pool }) => pool, cell: ({ pool }) => pool ?? NOTHING },
    {
      id: 'phase',
      title: t('Phase'),
      sortKey: ({ phase }) => phaseOrder.indexOf(phase),
      cell: ({ phase }) => <Status tone={PHASE_TONES[phase]} text={phases[phase]} />,
    },
    {
      id: 'since',
      title: t('Time in phase'),
      sortKey: since,
      cell: (node) => <Age since={since(node)} now={now} />,
    },
    {
      id: 'version',
      title: t('Version'),
      sortKey: ({ version }) => version,
      cell: ({ version, phase }) => version ?? (phase === 'unmanaged' ? NOTHING : t('Unknown')),
    },
    softwareColumn('os', t('OS'), ({ osImage }) => shortOs(osImage)),
    softwareColumn('kernel', t('Kernel'), ({ kernelVersion }) => shortKernel(kernelVersion)),
    softwareColumn('kubelet', t('Kubelet'), ({ kubeletVersion }) => kubeletVersion),
  ];
  return (
    <DataTable
      table="node"
      label={t('Nodes')}
      rows={rows}
      columns={columns}
      nameOf={({ name }) => name}
      noteOf={(node) => ({ finding: blamed.get(node.name), message: messageOf(node, assessment) })}
      search={{
        label: t('Filter by name or OS'),
        textOf: (node) => `${node.name} ${shortOs(softwareOf(node).osImage) ?? ''}`,
      }}
      choices={[
        {
          param: 'nodePool',
          anyLabel: t('Any pool'),
          options: Object.fromEntries(update.pools.map(({ name }) => [name, name])),
          matches: ({ pool }, value) => pool === value,
        },
        {
          param: 'nodePhase',
          anyLabel: t('Any phase'),
          options: phases,
          matches: ({ phase }, value) => phase === value,
        },
      ]}
    />
  );
}
