import { describeInPreview } from '../support/preview-only';

/** Opens a stuck update, once its evidence is in, with a clipboard that the test can read. */
function showStuckUpdate(writeText: (text: string) => Promise<void>): void {
  cy.showScenario('drain-blocked', {
    onBeforeLoad: (page) => Object.defineProperty(page.navigator, 'clipboard', { value: { writeText } }),
  });
  cy.get('[data-rule="drain-blocked-by-budget"]').should('contain.text', 'runbook');
}

/** The scenario stands still, so the name of a download is known. */
const downloaded = (extension: string): string =>
  `${Cypress.config('downloadsFolder')}/update-status-2026-03-10T212218Z.${extension}`;

describeInPreview('sharing', () => {
  it('copies a summary, and downloads a snapshot that opens again to the same report', () => {
    let copied = '';
    showStuckUpdate((text) => Promise.resolve(void (copied = text)));
    cy.byTest('copy-summary').click();
    cy.byTest('copy-summary').should('have.text', 'Copied');
    cy.byTest('download-snapshot').click();

    cy.readFile(downloaded('json')).should('have.property', 'kind', 'List');
    cy.exec('npm run --silent report -- --markdown "$SNAPSHOT"', {
      env: { SNAPSHOT: downloaded('json') },
    }).then(({ stdout }) => {
      expect(copied).to.contain('is stuck').and.contain('describe poddisruptionbudget/ledger');
      const withoutSource = (text: string): string => text.trim().replace(/^- \*\*Source:.*$/m, '');
      expect(withoutSource(stdout)).to.equal(withoutSource(copied));
    });
  });

  it('keeps the target in a snapshot, so that it opens on the same answer', () => {
    const file = `${Cypress.config('downloadsFolder')}/update-status-2026-03-10T200000Z.json`;
    cy.showScenario('idle');
    cy.byTest('target').select('other');
    cy.byTest('typed-target').type('v4.23.0{enter}');
    cy.byTest('readiness-state').should('have.attr', 'data-state', 'blocked');
    cy.byTest('download-snapshot').click();

    cy.readFile(file).its('updateStatus.target').should('equal', '4.23.0');
    cy.exec('npm run --silent report -- "$SNAPSHOT"', { env: { SNAPSHOT: file } })
      .its('stdout')
      .should('contain', 'The update to 4.23.0 is blocked');
  });

  it('compares with a snapshot from before, over a reload, and refuses another file', () => {
    const before = `${Cypress.config('downloadsFolder')}/update-status-2026-03-10T200000Z.json`;
    const choose = (file: Cypress.FileReference): Cypress.Chainable =>
      cy.byTest('baseline-file').selectFile(file, { force: true });
    cy.showScenario('healthy', { minute: 0, query: { baselineOpen: 'true' } });
    cy.byTest('readiness-state').should('have.attr', 'data-state', 'ready');
    cy.byTest('download-snapshot').click();
    choose({ contents: Cypress.Buffer.from('{"kind": "List"}'), fileName: 'pods.json' });
    cy.byTest('baseline-refusal').should('contain.text', 'pods.json is not a whole snapshot');
    cy.readFile(before);
    choose(before);
    cy.byTest('baseline-section').should('contain.text', '4.20.8, saved');

    cy.showScenario('healthy', { minute: 130 });
    cy.byTest('baseline-section').should('contain.text', 'Newly unwellAlert reports/KubeJobFailed');
    cy.byTest('record-section').should('contain.text', 'v1.33.5');
    cy.byTest('left-to-undo').should('contain.text', 'Resume MachineHealthCheck workers');
    cy.checkAccessibility();
  });

  it('shows what is left to undo while the workers are paused', () => {
    cy.showScenario('paused-pool');
    cy.byTest('left-to-undo').should('contain.text', 'Resume MachineConfigPool worker');
    cy.checkAccessibility();
  });

  it('saves the summary as a file where the browser withholds the clipboard', () => {
    showStuckUpdate(() => Promise.reject(new Error('Not allowed')));
    cy.byTest('copy-summary').click();
    cy.readFile(downloaded('md')).should('contain', 'ledger blocks the drain');
  });
});
