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

  it('plans the way to a far target, and says whether it fits the window', () => {
    cy.showScenario('idle');
    cy.byTest('target').select('Another version');
    cy.byTest('typed-target').type('4.22{enter}');
    cy.byTest('typed-target').should('have.focus');
    expectAnswer('blocked');
    cy.byTest('readiness-summary').should('contain.text', 'the first is to 4.21.3');
    cy.byTest('readiness-blocking').last().should('contain.text', 'Resume MachineConfigPool worker');

    cy.byTest('target').select('4.21.3');
    cy.byTest('window').type('30m{enter}');
    cy.location('search').should('contain', 'window=30m');
    expectAnswer('blocked');
    cy.byTest('window').clear().type('4h{enter}');
    expectAnswer('ready');
    cy.byTest('readiness').should('contain.text', 'The update fits in 4 hours');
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
