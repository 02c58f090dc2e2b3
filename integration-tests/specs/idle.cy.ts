import { describeInPreview } from '../support/preview-only';

const pastUpdate = (text: string): Cypress.Chainable<JQuery> =>
  cy.contains('[data-test="history-row"]', text);

describeInPreview('when idle', () => {
  it('says how past updates went', () => {
    cy.showScenario('idle');
    cy.byTest('last-update').should('have.text', '4.20.5 → 4.20.8');

    pastUpdate('4.19.17 → 4.20.2').should('contain.text', '6 hours').and('contain.text', 'Unusually long');
    pastUpdate('4.19.11 → 4.19.14').should('contain.text', 'Abandoned');
    pastUpdate('4.19.5 → 4.19.8').should('contain.text', 'Forced');
    cy.byTest('history-row').last().should('contain.text', 'Installation');
  });
});
