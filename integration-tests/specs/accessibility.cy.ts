import { recording } from '../support/judgements';
import { expectNoSidewaysScroll } from '../support/layout';
import { describeInPreview } from '../support/preview-only';
import { expectVerdict } from '../support/summary';
import { BOTH_TABLES, pool, row } from '../support/tables';

const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, ArrowRight: 39 };
const SHIFT = 8;

/** A real key press, which the browser acts on; those of `cy.type` neither move the focus nor follow a link. */
function press(key: keyof typeof KEY_CODES, modifiers = 0): void {
  for (const type of ['keyDown', 'keyUp']) {
    const params = {
      type,
      key,
      code: key,
      modifiers,
      windowsVirtualKeyCode: KEY_CODES[key],
      text: key === 'Enter' ? '\r' : '',
    };
    cy.then(() =>
      Cypress.automation('remote:debugger:protocol', { command: 'Input.dispatchKeyEvent', params }),
    );
  }
}

describeInPreview('accessibility', () => {
  it('works by keyboard, and gives the focus back when the drawer closes', () => {
    cy.showScenario('failed-node');
    cy.byTest('finding').should('contain.text', 'machine-config-daemon-');
    cy.byTest('download-snapshot').focus();
    press('Tab');
    cy.focused().should('have.text', 'worker-2');

    press('Enter');
    cy.byTest('drawer').should('have.focus');
    press('Escape');
    cy.byTest('drawer').should('not.exist');
    cy.byTest('finding')
      .contains('a', /^worker-2$/)
      .should('have.focus');

    row('node', 'worker-3').find('a').focus();
    press('Enter');
    cy.byTest('drawer').should('have.focus');
    cy.get('.pf-v6-c-skeleton').should('not.exist');
    press('Tab', SHIFT);
    cy.byTest('drawer').find('a, button').last().should('have.focus');
    press('Tab');
    cy.byTest('close-drawer').should('have.focus');
    press('Enter');
    row('node', 'worker-3').find('a').should('have.focus');

    pool('worker', 'node-map').find('button[tabindex="0"]').focus();
    press('ArrowRight');
    press('Enter');
    cy.byTest('drawer').find('h2').should('have.text', 'worker-1');
  });

  it('keeps the focus close by when its control goes away or has nothing left to do', () => {
    cy.showScenario('idle', { query: { operator: 'etcd', to: '4.21', operatorFilter: 'no such' } });
    cy.byTest('close-drawer').click();
    cy.byTest('update-status').should('have.focus');

    cy.contains('button', 'Clear all filters').focus();
    press('Enter');
    cy.byTest('operator-table').should('have.focus');

    cy.byTest('operator-table').find('[aria-label="Next page"]').as('next').focus();
    for (const range of ['11 to 20', '21 to 30', '31 to 34', '31 to 34']) {
      press('Enter');
      cy.byTest('operator-table').should('contain.text', range);
    }
    cy.get('@next').should('have.focus');

    cy.byTest('typed-target').type('.3{enter}');
    cy.byTest('typed-target').should('not.exist');
    press('Tab');
    cy.byTest('target').should('have.focus');
  });

  it('announces a change of verdict once, and no tick', () => {
    const liveText = (page: Document): string =>
      Array.from(
        page.querySelectorAll(
          '[data-test="update-status"] :is([role="status"], [role="alert"], [aria-live])',
        ),
        ({ textContent }) => textContent,
      ).join();
    cy.showScenario('drain-blocked', { minute: 20 });
    expectVerdict('progressing');
    recording(liveText).then((announced) => {
      for (const minutes of [30, 48, 70, 80]) {
        cy.control({ minute: minutes + 1.5 });
        cy.byTest('elapsed').should('have.text', `${minutes} minutes`);
      }
      cy.wrap(announced).should('deep.equal', [
        'The update to 4.21.3 is progressing',
        'The update to 4.21.3 is stuck',
      ]);
    });
  });

  for (const [scenario, node] of [
    ['drain-blocked', 'worker-2'],
    ['idle-not-ready', 'worker-4'],
    ['large', 'gpu-18'],
  ] as const) {
    it(`does not scroll sideways at 768 px or at 200% zoom (${scenario})`, () => {
      cy.showScenario(scenario, { query: { node, ...BOTH_TABLES } });
      cy.byTest('pod');
      cy.byTest('finding');
      // Zooming to 200% halves the viewport: here, of a 1280 px and of a 768 px window.
      for (const width of [768, 640, 384]) {
        cy.viewport(width, 512);
        expectNoSidewaysScroll();
      }
    });
  }
});
