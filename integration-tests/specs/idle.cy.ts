import { describeInPreview } from '../support/preview-only';
import { expectVerdict } from '../support/summary';

const pastUpdate = (text: string): Cypress.Chainable<JQuery> =>
  cy.contains('[data-test="history-row"]', text);

describeInPreview('when idle', () => {
  it('says that a clean cluster is ready, what was checked, and how past updates went', () => {
    cy.showScenario('idle');
    cy.byTest('last-update').should('have.text', '4.20.5 → 4.20.8');
    cy.byTest('readiness-state').should('have.attr', 'data-state', 'ready');
    cy.contains('[data-test="check"]', 'budgets').should('have.attr', 'data-result', 'passed');
    cy.byTest('readiness-note')
      .should('contain.text', 'should take about')
      .and('contain.text', 'Back up etcd');

    pastUpdate('4.19.17 → 4.20.2').should('contain.text', '6 hours').and('contain.text', 'Unusually long');
    pastUpdate('4.19.11 → 4.19.14').should('contain.text', 'Abandoned');
    pastUpdate('4.19.5 → 4.19.8').should('contain.text', 'Forced');
    cy.byTest('history-row').last().should('contain.text', 'Installation');
  });

  it('keeps what would stall any update apart from what blocks a minor one', () => {
    cy.showScenario('idle-not-ready');
    expectVerdict('idle');
    cy.byTest('readiness-state').should('have.attr', 'data-state', 'not-ready');
    cy.byTest('readiness-any')
      .should('contain.text', 'oc adm uncordon worker-4')
      .and('contain.text', 'payments/ledger')
      .and('not.contain.text', 'admin-acks');
    cy.byTest('readiness-minor').should('contain.text', 'ack-4.20-kube-1.34-api-removals-in-4.21');
  });

  it('does not call a cluster ready when it could not check', () => {
    cy.showScenario('idle', { forbidden: ['PodDisruptionBudget'] });
    cy.byTest('missing-sources');
    cy.byTest('readiness-state').should('have.attr', 'data-state', 'unknown');
    cy.contains('[data-test="check"]', 'budgets').should('contain.text', 'could not be checked');
  });
});
