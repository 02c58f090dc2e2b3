// Up to 4.14 a minor update is refused until etcd has been backed up. The refusal itself starts the backup.
import { choiceAt } from '../random';
import type { FaultDefinition } from './fault';
import { CHECKING, failedPrecondition, refuse, requestFault, VERSION } from './refusal';

const BACKUP_MINUTES = 3;
const OLD_CLUSTER = { machineConfigNodes: 'none', reportsSlowOperators: false } as const;

const etcdBackup = requestFault(
  'etcd-backup',
  'A release waits for an etcd backup',
  CHECKING,
  (scene, { release }, span) => {
    const text = `RecentBackup: Backup pod phase: "Running"`;
    refuse(scene, span, failedPrecondition(release, 'EtcdRecentBackup', 'UpgradeBackupInProgress', text));
    return [VERSION];
  },
);

/** Up to 4.9 a request became the target at once, and a refusal showed in Failing. */
const oldEtcdBackup: FaultDefinition = {
  name: 'etcd-backup-old-form',
  title: 'A release waits for an etcd backup, as 4.8 tells it',
  grace: null,
  clearsAfter: BACKUP_MINUTES,
  requires: (spec) => ({ ...spec, ...OLD_CLUSTER, from: '4.8.35', to: '4.9.25' }),
  inject(healthy) {
    const { accepted } = choiceAt(healthy.targets, 0, 'request for a release');
    return {
      start: accepted,
      holds: { 'next-level': accepted },
      show(scene, span) {
        scene.version.failures.push({
          ...span,
          reason: 'UpgradePreconditionCheckFailed',
          message: 'Precondition "EtcdRecentBackup" failed because of "ControllerStarted": ',
          summary: 'it may not be safe to apply this update',
        });
        return [VERSION];
      },
    };
  },
};

export const BACKUP_FAULTS: FaultDefinition[] = [
  {
    ...etcdBackup,
    clearsAfter: BACKUP_MINUTES,
    requires: (spec) => ({ ...spec, ...OLD_CLUSTER, from: '4.13.19', to: '4.14.6' }),
  },
  oldEtcdBackup,
];
