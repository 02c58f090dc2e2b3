import { describeInPreview } from '../support/preview-only';

const SPOKEN = ['aria-label', 'aria-valuetext', 'placeholder', 'title'];
/** Pseudo-localisation puts brackets around each translated string. */
const TRANSLATED = /\[[^]*(\]|$)/;
/** Dates and durations, which `Intl` words. */
const DATE = /\b[A-Z][a-z]{2} \d+,|\d\s[AP]M \S+|\d+ (minute|hour|day)s?\b/g;
/** Names that the page shortens or takes from the API, and that no language changes. */
const NAMES = /\b(RHCOS|ClusterOperator|ClusterVersion)\b/g;

function textsIn(root: HTMLElement): string[] {
  return Array.from(root.querySelectorAll('*:not(code, code *)')).flatMap((element) => [
    ...SPOKEN.map((name) => element.getAttribute(name) ?? ''),
    // The text of a finding is one translated string, which a link may split.
    ...(element.querySelector('a.update-status-plugin-text__link') ? [] : Array.from(element.childNodes))
      .filter(({ nodeType }) => nodeType === Node.TEXT_NODE)
      .map(({ textContent }) => textContent ?? ''),
  ]);
}

/** The words on the page that were neither translated nor sent by the cluster. */
const missedIn = (root: HTMLElement, fromCluster: string): string[] =>
  textsIn(root)
    .flatMap((text) => text.replace(TRANSLATED, '').split(/[=/→\n"]/))
    // The cluster's own messages may hold a duration too.
    .filter((piece) => !fromCluster.includes(piece.trim()))
    .map((piece) => piece.replace(DATE, '').replace(NAMES, '').trim())
    .filter((piece) => /[a-z]{2}/i.test(piece) && !fromCluster.includes(piece));

describeInPreview('translation', () => {
  for (const [scenario, query] of [
    ['drain-blocked', { node: 'worker-2' }],
    ['crash-loop', { operator: 'image-registry' }],
    ['layered', { node: 'master-0' }],
    ['idle-not-ready', { node: 'worker-4', operatorFilter: '0000' }],
  ] as const) {
    it(`misses no string in ${scenario}`, () => {
      let fromCluster = '';
      cy.intercept('/api/kubernetes/**', (request) => {
        request.continue(({ body }) => {
          fromCluster += JSON.stringify(body);
        });
      });
      cy.showScenario(scenario, {
        query: { ...query, pseudolocalization: 'true' },
        onBeforeLoad: (page) => cy.spy(page.console, 'error').as('error'),
      });
      cy.byTest('verdict').invoke('text').should('match', TRANSLATED);
      cy.byTest('pod');
      cy.byTest('finding');
      cy.byTest('update-status').should(([tab]) => {
        expect(Cypress._.uniq(missedIn(tab!, fromCluster)).join(' | ')).to.equal('');
      });
      // The stand-in, like the console, logs each key that the catalogue lacks.
      cy.get('@error').should('not.have.been.called');
    });
  }

  it('switches the language, and keeps the rest of the address', () => {
    cy.showScenario('drain-blocked', { query: { node: 'worker-2' } });
    for (const [language, tabName] of [
      ['fr', 'Statut de la mise à jour'],
      ['zh-CN', '更新状态'],
      ['pseudo', /^\[.+\]$/],
      ['en', 'Update Status'],
    ] as const) {
      cy.byTest('preview-language').select(language);
      cy.contains('[role="tab"]', tabName);
      cy.byTest('preview-language').should('have.value', language);
    }
    cy.location('search').should('contain', 'node=worker-2');
  });

  it('shows English for a language tag that is not valid', () => {
    cy.showScenario('drain-blocked', { query: { lng: 'en_US@posix' } });
    cy.byTest('finding').should('contain', 'minutes');
  });

  it("writes dates in the console's language", () => {
    cy.showScenario('idle', { query: { lng: 'ja' } });
    cy.byTest('history-row')
      .first()
      .find('[data-column="started"]')
      .invoke('text')
      .should('match', /^2026年2月1\d日 /);
  });
});
