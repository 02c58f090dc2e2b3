type Table = 'operator' | 'node' | 'history';

export const row = (table: Table, name: string): Cypress.Chainable<JQuery> =>
  cy.get(`[data-test="${table}-row"][data-name="${name}"]`);

export const cell = (table: Table, name: string, column: string): Cypress.Chainable<JQuery> =>
  row(table, name).find(`[data-column="${column}"]`);

export function expectRows(table: Table, names: string[]): void {
  cy.byTest(`${table}-row`).should((rows) => {
    expect(rows.toArray().map(({ dataset }) => dataset.name)).to.deep.equal(names);
  });
}

export const pool = (name: string, fact: string): Cypress.Chainable<JQuery> =>
  cy.get(`[data-test="pool"][data-name="${name}"] [data-test="${fact}"]`);

/** URL parameters that unfold both tables, whatever the stage. */
export const BOTH_TABLES = { operatorOpen: 'true', nodeOpen: 'true' };
