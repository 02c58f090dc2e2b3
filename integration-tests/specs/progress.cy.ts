import { judgementIn, recording, settledJudgement } from '../support/judgements';
import { describeInPreview } from '../support/preview-only';
import { expectSteps, expectVerdict } from '../support/summary';
import { cell, pool, row } from '../support/tables';

const expectElapsed = (minutes: number): Cypress.Chainable =>
  cy.byTest('elapsed').should('have.text', `${minutes} minutes`);

describeInPreview('progress', () => {
  for (const react of [17, 18] as const) {
    it(`follows an update live under React ${react}, with no error and no more code`, () => {
      cy.showScenario('healthy', {
        react,
        query: { operatorOpen: 'true' },
        minute: 10,
        onBeforeLoad: (page) => cy.spy(page.console, 'error').as('error'),
      });
      cy.get('html')
        .should('have.attr', 'data-react')
        .and('match', new RegExp(`^${react}\\.`));
      expectSteps('summary', {
        release: 'done',
        operators: 'running',
        'control-plane-nodes': 'pending',
        'worker-nodes': 'pending',
      });
      cy.intercept('/api/plugins/**').as('code');
      cy.document().then((page) => {
        cy.control({ minute: 56.5 });
        cell('node', 'worker-1', 'phase').should('have.text', 'Rebooting');
        cy.byTest('window-advice').find('button').click();
        cy.byTest('per-page').first().select('20 per page');
        cy.byTest('operator-row').should('have.length', 20);
        row('node', 'worker-1').find('a').click();
        cy.byTest('node-steps');

        cy.control({ minute: 88 });
        expectVerdict('idle').should('contain.text', 'has finished');
        cy.byTest('finished').should('contain.text', 'after');
        cy.byTest('slowest-nodes').should('contain.text', 'minutes');
        cy.byTest('readiness');
        cy.document().should('equal', page);
      });
      cy.get('@code.all').should('have.length', 0);
      cy.get('@error').should('not.have.been.called');
    });
  }

  it("never runs backwards while the cluster's own figure does, and is the same after a reload", () => {
    const own: number[] = [];
    cy.showScenario('healthy', { minute: 11.5 });
    settledJudgement('progressing');
    recording(judgementIn).then((seen) => {
      for (const minute of [30, 44, 50, 53, 57, 60, 64, 70, 82]) {
        cy.control({ minute: minute + 1.5 });
        expectElapsed(minute);
        cy.request('/api/kubernetes/apis/config.openshift.io/v1/clusterversions/version').then(({ body }) => {
          const percent = /(\d+)% complete/.exec(JSON.stringify(body))?.[1];
          if (percent) own.push(Number(percent));
        });
      }
      cy.then(() => {
        const ours = seen.map(({ percent }) => Number(percent));
        expect(own, "the cluster's figures").not.to.deep.equal(Cypress._.sortBy(own));
        expect(ours).to.deep.equal(Cypress._.sortBy(ours));
        expect(ours.at(-1), 'with one node left').to.be.within(90, 99);
      });
    });
    settledJudgement('progressing').then((before) => {
      cy.reload();
      settledJudgement('progressing').should('deep.equal', before);
    });
  });

  it('shows a migration as one, and counts its nodes although every version matches', () => {
    cy.showScenario('multi-arch', { query: { operatorOpen: 'true' } });
    cy.byTest('route').should('have.text', 'x86_64 → multi-architecture');
    cell('operator', 'machine-config', 'state').should('have.text', 'Updating');
    pool('worker', 'node-map').should('contain.text', 'Done: 1').and('contain.text', 'Waiting: 4');
    cy.byTest('time-left').should('contain.text', 'about');

    cy.control({ minute: 43.5 });
    pool('worker', 'node-map').should('contain.text', 'Done: 5');
    settledJudgement('progressing').its('percent').then(Number).should('be.within', 80, 99);
  });

  it('gives the time left as a range, and advice for a closing window', () => {
    cy.showScenario('healthy');
    cy.byTest('time-left')
      .invoke('text')
      .should('match', /^about \d+ minutes \(\d+ to \d+\), around .*\d:\d\d/);
    cy.byTest('control-plane-finish').should('contain.text', 'around');
    cy.byTest('last-move').should('contain.text', 'began to reboot');

    cy.byTest('window-advice').find('button').click();
    cy.byTest('window-advice')
      .should('contain.text', 'cannot be canceled')
      .and('contain.text', `machineconfigpool/worker --type=merge --patch '{"spec":{"paused":true}}'`)
      .and('contain.text', '{"paused":false}')
      .and('not.contain.text', 'machineconfigpool/master');

    cy.byTest('timeline-row').should('have.length', 3);
    cy.byTest('timeline-row')
      .first()
      .invoke('text')
      .should('match', /^Cluster Operators.*\d:\d\d.*\(4\d minutes\)$/);
    cy.contains('[data-test="timeline-row"]', 'worker nodes').should('contain.text', 'Expected until');
  });

  it('fits the summary, the first finding and what is moving on the first screen', () => {
    cy.viewport(1440, 900);
    cy.showScenario('drain-blocked');
    cy.byTest('now-item').should('contain.text', 'worker-2');
    cy.get('[data-rule="drain-blocked-by-budget"], [data-test="now"]').should((parts) => {
      expect(parts).to.have.length(2);
      for (const part of parts.toArray()) expect(part.getBoundingClientRect().bottom).to.be.below(900);
    });
    cy.byTest('operator-row').should('not.exist');
  });

  it('gives no estimate for a stuck update, and marks the finding on the timeline', () => {
    cy.showScenario('failed-node');
    cy.byTest('time-left').should('have.text', 'No estimate until the cause is cleared');
    cy.contains('[data-test="timeline-row"]', 'worker nodes').should('contain.text', 'Stuck since');
    cy.byTest('timeline').should('not.contain.text', 'Expected');
  });
});
