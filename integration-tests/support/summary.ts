export const expectVerdict = (verdict: string): Cypress.Chainable<JQuery> =>
  cy.byTest('verdict').should('have.attr', 'data-verdict', verdict);

/** The state of each step of a stepper, by its id. */
export function expectSteps(within: string, states: Record<string, string>): void {
  cy.get(`[data-test="${within}"] [data-test="step"]`).should((steps) => {
    const shown = steps.toArray().map(({ dataset }) => [dataset.step, dataset.state]);
    expect(Object.fromEntries(shown)).to.deep.equal(states);
  });
}
