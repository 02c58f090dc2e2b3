import { describeInPreview } from '../support/preview-only';
import { expectVerdict } from '../support/summary';

const expectAnswer = (state: string): Cypress.Chainable<JQuery> =>
  cy.byTest('readiness-state').should('have.attr', 'data-state', state);

describeInPreview('the pre-flight check', () => {
  it('answers for the chosen target, and keeps it in the URL', () => {
    cy.showScenario('idle-not-ready');
    expectAnswer('blocked');
    expectVerdict('idle').should('contain.text', 'the next one is blocked');
    cy.byTest('readiness-blocking')
      .should('contain.text', 'payments/ledger')
      .and('not.contain.text', 'admin-acks');
    cy.byTest('readiness-minor').should('contain.text', 'admin-acks');

    cy.byTest('target').select('4.21.3');
    cy.location('search').should('contain', 'to=4.21.3');
    cy.reload();
    expectAnswer('blocked').should('contain.text', '4.21.3');
    cy.byTest('readiness-blocking').should('contain.text', 'admin-acks');
  });

  it('takes a typed version, and gives no tick to what it cannot read', () => {
    cy.showScenario('idle', { forbidden: ['APIRequestCount'] });
    expectAnswer('ready');
    cy.byTest('target').select('Another version');
    cy.byTest('typed-target').type('4.21.3{enter}');
    expectAnswer('incomplete');
    cy.contains('[data-test="check"]', 'Removed APIs')
      .should('contain.text', 'Not checked')
      .and('contain.text', 'permission');
  });
});
