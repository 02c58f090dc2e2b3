// A sample by default. CYPRESS_ALL_SCENARIOS=true checks every scenario, in both themes.
// The idle ones show the pre-flight check, and are checked in a narrow window too.
import { type SimulatorState, STATE_PATH } from '../../standalone/preview/preview-state';
import { expectNoSidewaysScroll } from '../support/layout';
import { describeInPreview } from '../support/preview-only';
import { BOTH_TABLES } from '../support/tables';

const SAMPLE = [
  'healthy',
  'refused-release',
  'drain-blocked',
  'crash-loop',
  'paused-pool',
  'idle-drains-blocked',
];
const THEMES = ['light', 'dark'] as const;

/** Synchronous, since the tests are declared before any command can run. */
function allScenarios(): SimulatorState['scenarios'] {
  const request = new XMLHttpRequest();
  request.open('GET', STATE_PATH, false);
  request.send();
  return (JSON.parse(request.responseText) as SimulatorState).scenarios;
}

const cases = Cypress.env('ALL_SCENARIOS')
  ? allScenarios().map(({ id }) => ({ id, themes: THEMES }))
  : SAMPLE.map((id, index) => ({ id, themes: [THEMES[index % 2]!] }));

/** The console's theme is one class, so a page is loaded once for both. */
function checkIn(themes: readonly string[], part?: string): void {
  for (const theme of themes) {
    cy.get('html').invoke('toggleClass', 'pf-v6-theme-dark', theme === 'dark');
    // Colours fade from one theme to the other.
    cy.document().should((page) =>
      expect(page.getAnimations().filter((one) => 'transitionProperty' in one)).to.have.length(0),
    );
    cy.checkAccessibility(part);
  }
}

/** What is folded away is not checked, so unfold it. */
function unfoldAll(): void {
  const folded = '[data-test="update-status"] button[aria-expanded="false"]';
  cy.document().then((page) =>
    page.querySelectorAll<HTMLElement>(folded).forEach((button) => button.click()),
  );
}

describeInPreview('axe', () => {
  for (const { id, themes } of cases) {
    it(`finds no violation in ${id}, ${themes.join(' and ')}, with the drawer closed or open`, () => {
      cy.showScenario(id, { query: BOTH_TABLES });
      cy.byTest('verdict').should('not.have.attr', 'data-verdict', 'unknown');
      for (const table of ['operator', 'node']) {
        cy.byTest(`${table}-row`).first().find('a').first().click();
        cy.byTest('drawer').find('[data-test="pods"]');
        cy.get('.pf-v6-c-skeleton').should('not.exist');
        checkIn(themes, '[data-test="drawer"]');
        cy.byTest('close-drawer').click();
      }
      // Twice, for the folds within a fold.
      unfoldAll();
      unfoldAll();
      checkIn(themes);
      if (!id.startsWith('idle')) return;

      cy.viewport(384, 700);
      cy.byTest('check').should((checks) => {
        for (const { scrollWidth, clientWidth, offsetHeight } of checks.toArray()) {
          expect(scrollWidth).to.be.at.most(clientWidth);
          expect(offsetHeight, 'a few lines').to.be.below(150);
        }
      });
      expectNoSidewaysScroll();
      cy.checkAccessibility();
    });
  }
});
