import { API_RESOURCES, type Kind } from '../../src/cluster/kinds';
import { settledJudgement } from '../support/judgements';
import { describeInPreview } from '../support/preview-only';
import { BOTH_TABLES } from '../support/tables';

/** For each source, a scenario in which the tab reads it, and the verdict without it. */
const WITHOUT: Partial<Record<Kind, [scenario: string, verdict: string]>> = {
  ClusterOperator: ['healthy', 'unknown'],
  Node: ['healthy', 'unknown'],
  MachineConfigPool: ['healthy', 'unknown'],
  Infrastructure: ['healthy', 'progressing'],
  MachineConfig: ['healthy', 'progressing'],
  MachineOSConfig: ['healthy', 'progressing'],
  MachineOSBuild: ['layered', 'progressing'],
  MachineConfigNode: ['failed-node', 'stuck'],
  ConfigMap: ['refused-release', 'stuck'],
  Deployment: ['silent-operator', 'slow'],
  DaemonSet: ['silent-operator', 'slow'],
  Pod: ['silent-operator', 'slow'],
  PodDisruptionBudget: ['idle', 'idle'],
  Event: ['failed-node', 'stuck'],
  CertificateSigningRequest: ['node-not-back', 'stuck'],
  VirtualMachineInstance: ['unmigratable-vm', 'stuck'],
  Alert: ['drain-blocked', 'stuck'],
};

/** Every cluster serves these, so only a permission can hide them. */
const BUILT_IN: Kind[] = [
  'ConfigMap',
  'Deployment',
  'DaemonSet',
  'Pod',
  'PodDisruptionBudget',
  'Event',
  'CertificateSigningRequest',
];

const resourceOf = (kind: Kind): string => (kind === 'Alert' ? 'alerts' : API_RESOURCES[kind].plural);

function expectTheRestToWork(missing: Kind, verdict: string): void {
  cy.byTest('verdict').should('have.attr', 'data-verdict', verdict);
  cy.byTest(missing === 'ClusterOperator' ? 'node-row' : 'operator-row');
  cy.get('.pf-v6-c-spinner, .pf-v6-c-skeleton').should('not.exist');
  cy.byTest('outage').should('not.exist');
}

describeInPreview('sources that cannot be read', () => {
  for (const [kind, [scenario, verdict]] of Object.entries(WITHOUT) as [Kind, [string, string]][]) {
    it(`names the permission when ${kind} is forbidden, and works without it`, () => {
      cy.showScenario(scenario, { forbidden: [kind], query: BOTH_TABLES });
      cy.byTest('missing-sources')
        .should('contain.text', 'permission')
        .and('contain.text', resourceOf(kind))
        .and('contain.text', 'This is needed to');
      expectTheRestToWork(kind, verdict);
      if (BUILT_IN.includes(kind)) return;

      cy.showScenario(scenario, { absent: [kind], query: BOTH_TABLES });
      expectTheRestToWork(kind, verdict);
      // Many clusters simply lack the other kinds.
      if (verdict === 'unknown') cy.byTest('missing-sources').should('contain.text', resourceOf(kind));
    });
  }

  it('judges alike for cluster-reader, who may not read MachineConfigs', () => {
    cy.showScenario('failed-node');
    settledJudgement('stuck').then((forAdmin) => {
      cy.byTest('missing-sources').should('not.exist');
      cy.showScenario('failed-node', { forbidden: ['MachineConfig'] });
      cy.byTest('missing-sources').should('contain.text', 'machineconfigs');
      settledJudgement('stuck').should('deep.equal', forAdmin);
    });
  });

  it('names the permission for ClusterVersion, and reports no outage', () => {
    cy.showScenario('healthy', { forbidden: ['ClusterVersion'] });
    cy.byTest('missing-sources').should('contain.text', 'permission').and('contain.text', 'clusterversions');
    cy.byTest('verdict').should('have.attr', 'data-verdict', 'unknown');
    cy.byTest('outage').should('not.exist');
  });

  it('takes up a permission that is granted while it is open', () => {
    cy.showScenario('healthy', { forbidden: ['Node'] });
    cy.byTest('verdict').should('have.attr', 'data-verdict', 'unknown');
    cy.byTest('missing-sources').should('contain.text', 'nodes');
    cy.control({ forbidden: [] });
    cy.byTest('missing-sources', { timeout: 45_000 }).should('not.exist');
    settledJudgement('progressing');
  });
});
