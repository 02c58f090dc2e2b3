import { describeInPreview } from '../support/preview-only';

/** Stands in for the browser's notifications, whose permission prompt a test cannot answer. */
function stubNotifications(page: Cypress.AUTWindow, titles: string[], permission = 'default'): void {
  const Notification = Object.assign(
    function (title: string) {
      titles.push(title);
    },
    {
      permission,
      requestPermission: async () => (Notification.permission = 'granted'),
    },
  );
  Object.assign(page, { Notification });
  Object.defineProperty(page.document, 'hidden', { value: true });
}

const expectTitle = (start: RegExp): Cypress.Chainable => cy.title().should('match', start);
const icon = (): Cypress.Chainable => cy.get('head link[rel="icon"]').invoke('attr', 'href');

describeInPreview('being told', () => {
  it('follows the update in a hidden tab: title, icon, and notifications once they are asked for', () => {
    const titles: string[] = [];
    cy.showScenario('drain-blocked', { minute: 10, onBeforeLoad: (page) => stubNotifications(page, titles) });
    expectTitle(/^\d+% · Update Status preview$/);
    icon().should('contain', 'image/svg');
    cy.control({ minute: 200 });
    expectTitle(/^Stuck · /);
    cy.control({ minute: 10 });
    expectTitle(/^\d+% · /);
    cy.wrap(titles).should('be.empty');

    cy.contains('label', 'Notify me').click();
    cy.byTest('notify').should('be.checked');
    cy.control({ minute: 200 });
    // The jump also ends the control plane's update, which is announced if it arrives before the nodes do.
    const latest = (): Cypress.Chainable => cy.wrap(titles).invoke('at', -1);
    latest().should('contain', 'is stuck');
    cy.control({ scenario: 'healthy', minute: 10 });
    latest().should('equal', 'No longer stuck');
    cy.control({ minute: 1000 });
    latest().should('equal', 'The update has finished');
    expectTitle(/^Finished · /);

    cy.contains('button', 'ClusterOperators').click();
    expectTitle(/^Update Status preview$/);
    icon().should('equal', 'data:,');
  });

  it('tells of a stall on another page, once, and of the end after a reload', () => {
    const titles: string[] = [];
    const visit = (): Cypress.Chainable =>
      cy.visit('/k8s/cluster/nodes/worker-2', {
        onBeforeLoad(page) {
          stubNotifications(page, titles, 'granted');
          page.localStorage.setItem('update-status-plugin/notify', 'true');
        },
      });
    cy.control({ scenario: 'silent-operator', paused: true });
    visit();
    cy.wrap(titles).should('deep.equal', ['The update to 4.21.3 may be stuck']);
    cy.control({ scenario: 'healthy', minute: 200, paused: true });
    visit();
    cy.wrap(titles).should('deep.equal', ['The update to 4.21.3 may be stuck', 'The update has finished']);
  });
});
