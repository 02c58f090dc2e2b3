// Uses no control of the preview, so it also runs against a real console: set CYPRESS_BASE_URL.
import { BOTH_TABLES } from '../support/tables';

describe('in any console', () => {
  beforeEach(() => {
    // Other specs leave the simulation wherever they ended.
    if (Cypress.env('PREVIEW')) cy.control({ scenario: 'healthy', paused: true });
    // A real console greets a new browser with a tour, which covers the page.
    const settings = JSON.stringify({ 'console.guidedTour': { admin: { completed: true } } });
    cy.visitTab({
      query: BOTH_TABLES,
      onBeforeLoad: ({ localStorage }) => localStorage.setItem('console-user-settings', settings),
    });
    cy.byTest('verdict', { timeout: 60_000 }).should('not.have.attr', 'data-verdict', 'unknown');
  });

  it('loads the tab, with every section standing', () => {
    cy.contains('a, button', 'Update Status');
    cy.byTest('operator-row');
    cy.byTest('node-row');
    cy.get('[data-test="section-fault"], [data-test="outage"]').should('not.exist');
  });

  it("opens a drawer, keeps it across a reload, and links to the operator's own page", () => {
    cy.byTest('operator-row')
      .first()
      .find('a')
      .first()
      .invoke('text')
      .then((name) => {
        cy.byTest('operator-table').contains('a', name).click();
        cy.byTest('drawer').find('h2').should('have.text', name);
        cy.location('search').should('contain', `operator=${name}`);

        cy.reload();
        cy.byTest('drawer', { timeout: 60_000 }).find('h2').should('have.text', name);
        cy.byTest('console-links').contains('a', 'ClusterOperator details').click();
        cy.location('pathname').should(
          'equal',
          `/k8s/cluster/config.openshift.io~v1~ClusterOperator/${name}`,
        );
        cy.contains('h1', name);
      });
  });
});
