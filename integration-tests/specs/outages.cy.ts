import { type Judgement, judgementIn, record, recording, settledJudgement } from '../support/judgements';
import { describeInPreview } from '../support/preview-only';

const WITHIN_45_S = { timeout: 45_000 };
const HOUR_MS = 3_600_000;

const showsOutage = (page: Document): boolean => page.querySelector('[data-test="outage"]') !== null;

/** Saves the wait for the tab's next read of the time, where that wait is not what is being tested. */
const readTimeNow = (): Cypress.Chainable =>
  cy.window().then((page) => page.dispatchEvent(new Event('online')));

function skewClock(page: Cypress.AUTWindow, byMs: number): void {
  page.Date = new Proxy(page.Date, {
    construct: (RealDate, parts: [number] | []) =>
      new RealDate(...((parts.length > 0 ? parts : [Date.now() + byMs]) as [number])),
    get: (RealDate, key) =>
      key === 'now' ? () => Date.now() + byMs : (Reflect.get(RealDate, key) as unknown),
  });
}

describeInPreview('outages', () => {
  it('keeps its warning in view at the foot of the page', () => {
    cy.showScenario('healthy');
    cy.byTest('node-row').last().scrollIntoView();
    cy.control({ outage: 'down' });
    readTimeNow();
    cy.byTest('outage', WITHIN_45_S).should(([alert]) =>
      expect(alert!.getBoundingClientRect().top).to.be.at.least(0),
    );
    cy.byTest('verdict').should(([verdict]) =>
      expect(verdict!.getBoundingClientRect().bottom).to.be.below(0),
    );
  });

  for (const [outage, react] of [
    ['down', 17],
    ['frozen', 18],
  ] as const) {
    it(`says within 45 s that the API server is ${outage}, judges no unseen time, and recovers`, () => {
      cy.showScenario('healthy', { react });
      settledJudgement('progressing').then((before) => {
        recording(judgementIn).then((seen) => {
          cy.control({ outage }).then(({ minute }) => {
            cy.byTest('outage', WITHIN_45_S)
              .invoke('text')
              .then((text) => {
                cy.byTest('outage').should('not.have.text', text);
              });
            // Long enough for the node that was rebooting to seem lost, had the clock gone on without it.
            cy.control({ minute: minute + 25 });
          });
          cy.byTest('node-row').should('have.length', 9);
          cy.wrap(seen).should('deep.equal', [before]);

          cy.control({ outage: 'none' });
          cy.byTest('outage', WITHIN_45_S).should('not.exist');
          cy.wrap(seen).should((all: Judgement[]) => {
            expect(Number(all.at(-1)?.percent)).to.be.above(Number(before.percent));
            expect(all.flatMap(({ problems }) => problems)).to.deep.equal([]);
          });
        });
      });
    });
  }

  it('explains that an outage is expected on a single node', () => {
    cy.showScenario('single-node');
    settledJudgement('progressing');
    cy.control({ outage: 'down' });
    readTimeNow();
    cy.byTest('outage', WITHIN_45_S).should('contain.text', 'expected');
  });

  it('takes a 404 for ClusterVersion as an outage, not as a missing cluster', () => {
    cy.showScenario('healthy');
    settledJudgement('progressing').then((before) => {
      recording(judgementIn).then((seen) => {
        cy.control({ outage: 'not-found' });
        readTimeNow();
        cy.byTest('outage', WITHIN_45_S);
        cy.control({ outage: 'none' });
        cy.byTest('outage', WITHIN_45_S).should('not.exist');
        cy.wrap(seen).should('deep.equal', [before]);
      });
    });
  });

  it('leaves no spinner when it opens during an outage, and then recovers', () => {
    cy.showScenario('healthy', { outage: 'down' });
    cy.byTest('outage');
    cy.get('.pf-v6-c-spinner').should('not.exist');
    cy.control({ outage: 'none' });
    settledJudgement('progressing');
    cy.byTest('outage').should('not.exist');
  });

  it('recovers a named watch that has kept its error', () => {
    let requests = 0;
    cy.intercept('**/infrastructures/cluster', (request) => {
      // Late, so that the watch has already delivered the object, and no event will clear the error.
      if (requests++ === 0) request.reply({ statusCode: 502, body: {}, delay: 5_000 });
    }).as('named');
    cy.showScenario('healthy');
    cy.wait('@named').its('response.statusCode').should('equal', 502);
    // Sooner than the console's own poll.
    cy.wait('@named', { timeout: 20_000 }).its('response.statusCode').should('equal', 200);
    settledJudgement('progressing');
    cy.byTest('missing-sources').should('not.exist');
  });

  it('notices watches that have gone silent, and catches up', () => {
    cy.showScenario('healthy', { minute: 10 });
    settledJudgement('progressing').then((before) => {
      recording(showsOutage).then((seen) => {
        cy.control({ outage: 'stale', minute: 40 });
        cy.wrap(seen, WITHIN_45_S).should('deep.equal', [false, true, false]);
      });
      settledJudgement('progressing').its('percent').then(Number).should('be.above', Number(before.percent));
    });
  });

  it('finds a frozen node watch stale, raises no false alarm, and catches up', () => {
    cy.showScenario('healthy');
    settledJudgement('progressing').then((before) => {
      recording(judgementIn).then((seen) => {
        recording(showsOutage).then((warned) => {
          // Long enough for the node that is rebooting to seem lost.
          cy.control({ silent: ['Node'] }).then(({ minute }) => cy.control({ minute: minute + 25 }));
          cy.wrap(warned, WITHIN_45_S).should('deep.equal', [false, true, false]);
        });
        cy.wrap(seen).should((all: Judgement[]) => {
          expect(Number(all.at(-1)?.percent)).to.be.above(Number(before.percent));
          expect(all.flatMap(({ problems }) => problems)).to.deep.equal([]);
        });
      });
    });
  });

  it('comes back as it was where the console replaces it with its own error', () => {
    const query = {
      operator: 'etcd',
      nodeSort: '-name',
      nodePerPage: '2',
      nodePage: '2',
      nodePool: 'worker',
    };
    const expectSameView = (): void => {
      cy.byTest('drawer').should('contain.text', 'etcd');
      cy.byTest('operator-row').should('have.length', 1);
      cy.byTest('operator-table').find('input').should('have.value', 'ingress');
    };
    const nodeNames = (): Cypress.Chainable<(string | undefined)[]> =>
      cy.byTest('node-row').then((rows) => rows.toArray().map(({ dataset }) => dataset.name));

    cy.showScenario('healthy', { minute: 10, replacesTab: true, query });
    cy.byTest('operator-table').find('input').type('ingress');
    expectSameView();
    nodeNames()
      .should('have.length', 2)
      .then((before) => {
        cy.control({ outage: 'not-found' });
        cy.byTest('console-error', WITHIN_45_S);
        cy.byTest('verdict').should('not.exist');
        // The console keeps its error until ClusterVersion changes.
        cy.control({ outage: 'none', minute: 20 });
        expectSameView();
        nodeNames().should('deep.equal', before);
      });
  });

  it('judges nothing from a list that is still arriving, or that shrinks after a reconnect', () => {
    let seen: Judgement[] = [];
    cy.intercept('**/v1/nodes?*continue=*').as('secondPage');
    cy.showScenario('large', {
      pageDelayMs: 3_000,
      onBeforeLoad: (page) => (seen = record(page.document, judgementIn)),
    });
    cy.wait('@secondPage');
    settledJudgement('progressing').then((whole) => {
      const loading = seen.splice(0, Infinity, whole);
      expect(loading.flatMap(({ problems }) => problems)).to.deep.equal([]);
      expect(Cypress._.uniq(loading.map(({ percent }) => percent))).to.deep.equal([undefined, whole.percent]);

      recording(({ body }) => body.querySelector('main')?.textContent).then((texts) => {
        cy.control({ reconnect: true });
        cy.wait('@secondPage', WITHIN_45_S);
        cy.wrap(texts).should('have.length', 1);
      });
    });
  });

  it('shows the same with a browser clock that is an hour fast or slow', () => {
    const summary = (): Cypress.Chainable<string> => {
      settledJudgement('progressing');
      return cy.byTest('node-row').invoke('text');
    };
    cy.showScenario('healthy');
    summary().then((expected) => {
      for (const skewMs of [HOUR_MS, -HOUR_MS]) {
        cy.visitTab({ onBeforeLoad: (page) => skewClock(page, skewMs) });
        settledJudgement('progressing').its('problems').should('be.empty');
        cy.byTest('node-row').should('have.text', expected);
        cy.byTest('outage').should('not.exist');
      }
    });
  });
});
