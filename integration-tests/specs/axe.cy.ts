// A sample by default. CYPRESS_ALL_SCENARIOS=true checks every scenario, in both themes.
import { type SimulatorState, STATE_PATH } from '../../standalone/preview/preview-state';
import { describeInPreview } from '../support/preview-only';
import { BOTH_TABLES } from '../support/tables';

const SAMPLE = ['healthy', 'refused-release', 'drain-blocked', 'crash-loop', 'paused-pool', 'idle-not-ready'];
const THEMES = ['light', 'dark'] as const;

/** Synchronous, since the tests are declared before any command can run. */
function allScenarios(): SimulatorState['scenarios'] {
  const request = new XMLHttpRequest();
  request.open('GET', STATE_PATH, false);
  request.send();
  return (JSON.parse(request.responseText) as SimulatorState).scenarios;
}

const cases = Cypress.env('ALL_SCENARIOS')
  ? allScenarios().flatMap(({ id }) => THEMES.map((theme) => ({ id, theme })))
  : SAMPLE.map((id, index) => ({ id, theme: THEMES[index % 2] }));

/** What is folded away is not checked, so unfold it. */
function unfoldAll(): void {
  const folded = '[data-test="update-status"] button[aria-expanded="false"]:not([id$="-toggle"])';
  cy.document().then((page) =>
    page.querySelectorAll<HTMLElement>(folded).forEach((button) => button.click()),
  );
}

describeInPreview('axe', () => {
  for (const { id, theme } of cases) {
    it(`finds no violation in ${id}, ${theme}, with the drawer closed or open`, () => {
      cy.showScenario(id, { theme, query: BOTH_TABLES });
      cy.byTest('verdict').should('not.have.attr', 'data-verdict', 'unknown');
      for (const table of ['operator', 'node']) {
        cy.byTest(`${table}-row`).first().find('a').first().click();
        cy.byTest('drawer').find('[data-test="pods"]');
        cy.get('.pf-v6-c-skeleton').should('not.exist');
        cy.checkAccessibility();
        cy.byTest('close-drawer').click();
      }
      unfoldAll();
      cy.checkAccessibility();
    });
  }
});
