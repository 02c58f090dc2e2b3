import { TAB_PATH } from '../../standalone/preview/preview-state';
import { describeInPreview } from '../support/preview-only';

const chunksOf = (alias: string): Cypress.Chainable<string[]> =>
  cy
    .get<{ request: { url: string } }[]>(`${alias}.all`)
    .then((calls) => calls.map(({ request }) => /exposed-(\w+)/.exec(request.url)![1]!).sort());

const OVERVIEWS = {
  17: ['idle', 'OK', /No update is in progress/, ['notify', 'overview']],
  18: ['drain-blocked', 'ERROR', /is stuck \(\d+%\): .*ledger/, ['UpdateStatusTab', 'notify', 'overview']],
} as const;

describeInPreview('the rest of the console', () => {
  beforeEach(() => cy.intercept('/api/plugins/*/exposed-*').as('chunk'));

  for (const react of [17, 18] as const) {
    it(`leads from the Overview item to the tab, under React ${react}`, () => {
      const [scenario, state, text, chunks] = OVERVIEWS[react];
      cy.control({ scenario, paused: true });
      cy.visit('/dashboards', { qs: { react } });
      cy.byTest('health-item').should('have.attr', 'data-state', state).invoke('text').should('match', text);
      cy.byTest('health-item').find('button').click();
      chunksOf('@chunk').should('deep.equal', chunks);
      cy.byTest('update-status-link').click();
      cy.byTest('verdict').should('exist');
    });

    it(`leads from a drain's alert to its node, under React ${react}`, () => {
      cy.control({ scenario: 'drain-blocked', minute: 300, paused: true });
      cy.visit('/dashboards', { qs: { react } });
      cy.contains('[data-test="alert"]', 'MCCDrainError').find('button').click();
      cy.location('pathname').should('equal', TAB_PATH);
      cy.byTest('drawer').should('contain.text', 'worker-2');
    });
  }

  for (const [scenario, page, text] of [
    ['drain-blocked', 'nodes/worker-2', 'PodDisruptionBudget'],
    ['drain-blocked', 'machineconfiguration.openshift.io~v1~MachineConfigPool/worker', 'worker-2'],
    ['crash-loop', 'config.openshift.io~v1~ClusterOperator/image-registry', 'CrashLoopBackOff'],
  ] as const) {
    it(`has an Update tab on ${page}, which leads on with no more code`, () => {
      cy.control({ scenario, paused: true });
      cy.visit(`/k8s/cluster/${page}`);
      cy.contains('[role="tab"]', 'Update').click();
      cy.byTest('details').should('contain.text', text).find('[data-test="finding"]');
      cy.checkAccessibility();
      cy.contains('a', 'View update status').click();
      cy.byTest('verdict').should('have.attr', 'data-verdict', 'stuck');
      chunksOf('@chunk').should('deep.equal', ['UpdateStatusTab', 'notify']);
    });
  }

  it('shows and loads nothing for a user who cannot read ClusterVersion', () => {
    cy.control({ scenario: 'drain-blocked', minute: 300, paused: true, forbidden: ['ClusterVersion'] });
    cy.visit('/dashboards');
    cy.contains('[data-test="alert"]', 'MCCDrainError').find('button').should('not.exist');
    cy.byTest('health-item').should('not.exist');
    cy.visit('/k8s/cluster/nodes/worker-2');
    cy.byTest('kept-objects').should('contain.text', 'worker-2');
    cy.get('[role="tab"]').should('not.exist');
    chunksOf('@chunk').should('be.empty');
  });
});
