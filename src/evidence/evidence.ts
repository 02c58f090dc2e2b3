import type { Alert, PodDisruptionBudget } from '../cluster/objects';
import { INFRASTRUCTURE } from '../cluster/queries';
import type { Snapshot } from '../cluster/snapshot';
import { type AddOnEvidence, readAddOns } from './add-ons';
import { readAlerts } from './alerts';
import { type BasicGaps, readBasicGaps } from './basics';
import type { BudgetEvidence } from './budgets';
import { type CertificateEvidence, readCertificates } from './certificates';
import { type ControllerEvidence, readControllers } from './controllers';
import { type ManagedCordon, readManagedCordons } from './cordons';
import { type Drain, readDrains, readWaitingBudgets } from './drains';
import { type Forecast, readForecast } from './forecast';
import { type HealthCheckEvidence, readHealthChecks } from './health-checks';
import { type MigrationEvidence, readMigrations } from './migrations';
import { type NodeEvidence, readNodes } from './nodes';
import { type OperatorEvidence, readOperators } from './operators';
import { type PoolControllerEvidence, readPoolController } from './pool-controller';
import { observe, type Observed, type Reader, type Reading, type Scene } from './reader';
import { readRemovedApis, type RemovedApiEvidence } from './removed-apis';
import { readServices, type ServiceEvidence } from './services';
import { readUpgradeable, type UpgradeableEvidence } from './upgradeable';
import { readVersionOperator, type VersionOperatorEvidence } from './version-operator';
import { readWebhookDenials, type WebhookDenials } from './webhook-denials';
import { readWebhookFailures, type WebhookFailure } from './webhook-failures';

/** All that rules may know beyond the update itself, by subject. */
export interface Evidence {
  basicGaps: BasicGaps;
  /** Infrastructure was read, so the topology is no guess. */
  isTopologyRead: boolean;
  upgradeable: UpgradeableEvidence;
  addOns: AddOnEvidence;
  versionOperator: VersionOperatorEvidence;
  poolController: PoolControllerEvidence;
  certificates: CertificateEvidence;
  /** By name, and only those that were looked into. */
  nodes: ReadonlyMap<string, NodeEvidence>;
  drains: Drain[];
  /** Those that hold a drain. */
  budgets: ReadonlyMap<PodDisruptionBudget, BudgetEvidence>;
  migrations: MigrationEvidence[];
  managedCordons: ReadonlyMap<string, ManagedCordon>;
  webhookFailures: WebhookFailure[];
  /** By name, and only those that the update waits for. */
  operators: ReadonlyMap<string, OperatorEvidence>;
  services: ServiceEvidence[];
  webhookDenials: WebhookDenials;
  alerts: Reading<Alert>;
  controllers: ControllerEvidence[];
  healthChecks: HealthCheckEvidence;
  removedApis: RemovedApiEvidence;
  forecast: Forecast;
  /** What subjects threw. Each of those reports its sources as failed. */
  errors: unknown[];
}

function readNodesAndDrains(reader: Reader): Pick<Evidence, 'nodes' | 'drains' | 'budgets' | 'migrations'> {
  const nodes = readNodes(reader);
  const drains = readDrains(nodes, reader);
  return {
    nodes,
    drains,
    budgets: readWaitingBudgets(drains, reader),
    migrations: readMigrations(drains, reader),
  };
}

function readEvidence(reader: Reader): Evidence {
  const errors: unknown[] = [];
  // A malformed object costs one subject its evidence, and no more.
  function read<T>(subject: (reader: Reader) => T): T {
    try {
      return subject(reader);
    } catch (error) {
      errors.push(error);
      return subject({ ...reader, ask: (query) => ({ query, state: 'failed', items: [] }) });
    }
  }

  // The most telling first, since those get a watch and the rest are listed in turn.
  const versionOperator = read(readVersionOperator);
  const poolController = read(readPoolController);
  const certificates = read(readCertificates);
  const nodesAndDrains = read(readNodesAndDrains);
  const operators = read(readOperators);
  return {
    versionOperator,
    poolController,
    certificates,
    ...nodesAndDrains,
    operators,
    managedCordons: read(readManagedCordons),
    webhookFailures: read((next) => readWebhookFailures({ ...nodesAndDrains, operators }, next)),
    webhookDenials: read((next) => readWebhookDenials(operators, versionOperator.releaseError, next)),
    services: read((next) => readServices(operators, next)),
    alerts: read((next) => readAlerts(operators, next)),
    basicGaps: readBasicGaps(reader),
    isTopologyRead: reader.ask(INFRASTRUCTURE).items.length > 0,
    upgradeable: read(readUpgradeable),
    addOns: read(readAddOns),
    controllers: read(readControllers),
    healthChecks: read(readHealthChecks),
    removedApis: read(readRemovedApis),
    forecast: read(readForecast),
    errors,
  };
}

// The choice of queries and the diagnosis both ask for this, for the same snapshot.
const known = new WeakMap<Snapshot, Observed<Evidence> & Pick<Scene, 'now' | 'lookAhead'>>();

export function evidenceOf(scene: Scene): Observed<Evidence> {
  const { snapshot, now, lookAhead } = scene;
  const last = known.get(snapshot);
  const isSame = last?.now === now && last.lookAhead === lookAhead;
  const observed = isSame ? last : { ...observe(scene, readEvidence), now, lookAhead };
  known.set(snapshot, observed);
  return observed;
}
