import type { Link } from '../causes';
import { nodeInTwoPools } from '../rules/pool/node-in-two-pools';
import { addOnLimits } from './add-on-limits';
import { type Check, needsPools, type NextUpdateRule } from './check';
import { DRAIN_CHECKS } from './drain-checks';
import { firingAlerts } from './firing-alerts';
import { activeHealthChecks } from './health-checks';
import { kubeletSkew } from './kubelet-skew';
import { notUpgradeable } from './not-upgradeable';
import { openAcknowledgements } from './open-acknowledgements';
import { overrides } from './overrides';
import { pendingCertificates } from './pending-certificates';
import { poolsWithoutRoom } from './pools-without-room';
import { dryRunRequest, etcdBackup, updateDuration } from './reminders';
import { removedApis } from './removed-apis';
import { stoppedControllers } from './stopped-controllers';
import { targetVersion } from './target-version';
import { degradedPools, pausedPools } from './troubled-pools';
import { unhealthyOperators } from './unhealthy-operators';
import { targetRisks, updateRisks } from './update-risks';
import { updatesNotRetrieved } from './updates-not-retrieved';
import { versionFaults } from './version-faults';

const nodesInTwoPools: Check = {
  ...nodeInTwoPools,
  id: 'next-node-in-two-pools',
  scope: 'any',
  label: (t) => t('MachineConfigPool membership'),
  gaps: ({ basicGaps }) => [...basicGaps.nodes, ...basicGaps.pools],
  whyNotApplicable: needsPools,
};

/** In the order in which they are shown. A finding can explain only those of later checks. */
export const CHECKS: readonly Check[] = [
  targetVersion,
  targetRisks,
  stoppedControllers,
  unhealthyOperators,
  versionFaults,
  overrides,
  degradedPools,
  pausedPools,
  poolsWithoutRoom,
  nodesInTwoPools,
  pendingCertificates,
  activeHealthChecks,
  ...DRAIN_CHECKS,
  firingAlerts,
  openAcknowledgements,
  addOnLimits,
  removedApis,
  kubeletSkew,
  notUpgradeable,
];

/** These never block. */
export const NOTES: readonly NextUpdateRule[] = [
  updatesNotRetrieved,
  dryRunRequest,
  updateRisks,
  updateDuration,
  etcdBackup,
];

export const READINESS_CAUSES: readonly Link<string>[] = [
  { causes: [unhealthyOperators.id], symptoms: [firingAlerts.id], through: 'ClusterOperator' },
  {
    causes: [poolsWithoutRoom.id],
    symptoms: [firingAlerts.id],
    through: 'Node',
    noteExplainsOnlyNotes: true,
  },
  {
    causes: [addOnLimits.id, kubeletSkew.id],
    symptoms: [notUpgradeable.id],
    through: 'ClusterOperator',
    noteExplainsOnlyNotes: true,
  },
];
