import { describeInPreview } from '../support/preview-only';
import { expectSteps, expectVerdict } from '../support/summary';
import { cell, expectRows, pool, row } from '../support/tables';

describeInPreview('nodes', () => {
  it("shows each node's phase and software, with the target once its pool has it", () => {
    cy.showScenario('healthy');
    const waiting = {
      pool: /^worker$/,
      phase: /^Waiting$/,
      version: /^4\.20\.8$/,
      os: /^RHCOS 9\.6\.\d+-0→ .*9\.6\.\d+-0$/,
      kernel: /^5\.14\.0-[\d.]+→ 5\.14\.0-[\d.]+$/,
      kubelet: /^v1\.33\.\d+→ v1\.34\.\d+$/,
    };
    for (const [column, text] of Object.entries(waiting))
      cell('node', 'worker-2', column).invoke('text').should('match', text);
    cell('node', 'worker-0', 'version').should('have.text', '4.21.3');
    row('node', 'worker-0').should('contain.text', 'Done').and('not.contain.text', '→');

    row('node', 'worker-1').find('a').click();
    expectSteps('node-steps', {
      cordon: 'done',
      drain: 'done',
      apply: 'done',
      reboot: 'running',
      uncordon: 'pending',
    });
    cy.get('[data-step="reboot"]')
      .invoke('text')
      .should('match', /began .*\d:\d\d/);
    cy.byTest('software')
      .contains('tr', 'Kubelet')
      .invoke('text')
      .should('match', /v1\.33\..*v1\.34\./);
    cy.byTest('software').contains('tr', 'Runtime').should('contain.text', 'cri-o://1.34');
  });

  it('puts a failed node first with its reason, and keeps its drawer across a reload', () => {
    cy.showScenario('failed-node');
    cy.byTest('node-row')
      .first()
      .should('have.attr', 'data-name', 'worker-2')
      .and('contain.text', 'Failed')
      .and('contain.text', 'unexpected on-disk state')
      .find('a')
      .click();
    cy.location('search').should('contain', 'node=worker-2');
    cy.reload();
    cy.byTest('reason').should('contain.text', '/etc/chrony.conf');
    cy.contains('a', 'Node details').should('have.attr', 'href', '/k8s/cluster/nodes/worker-2');
  });

  it('tells of each pool how many it updates at once and which are next', () => {
    cy.showScenario('large', { query: { nodePhase: 'unmanaged' } });
    cy.byTest('pool').should('have.length', 4);
    pool('worker', 'at-once').should('have.text', '20');
    pool('worker', 'systems').children().children().should('have.length', 2);
    pool('worker', 'pool-finish').should('contain.text', 'around');
    pool('infra', 'likely-next').should('have.text', 'infra-5');
    cy.byTest('speed-up').should('not.exist');
    cy.byTest('node-row').should('have.length', 1).and('contain.text', 'Windows');
  });

  it('says what a higher Max unavailable would save, for the pool that ends last', () => {
    cy.showScenario('layered');
    pool('worker', 'speed-up').find('button').click();
    pool('worker', 'command').should('contain.text', '{"maxUnavailable":2}');
    pool('master', 'speed-up').should('not.exist');
  });

  it("shows the image build as a step of a layered pool's update", () => {
    cy.showScenario('layered');
    pool('worker', 'os-build').should('have.text', 'Building');
    pool('master', 'os-build').should('not.exist');
    cy.control({ minute: 70 });
    pool('worker', 'os-build').should('have.text', 'Built');
  });

  it('takes a paused pool for a pause, not a stall', () => {
    cy.showScenario('paused-pool');
    expectVerdict('paused');
    pool('worker', 'node-map').should('have.text', 'Paused: 6');
    cy.byTest('finding').should('contain.text', '{"paused":false}');
  });

  it('leaves out the steps that a topology lacks', () => {
    cy.showScenario('hosted', { query: { nodeOpen: 'true' } });
    expectSteps('summary', { release: 'done', operators: 'running' });
    cell('node', 'worker-0', 'phase').should('have.text', 'Unmanaged');
    cy.byTest('pool').should('not.exist');

    cy.showScenario('single-node');
    expectSteps('summary', { release: 'done', operators: 'done', 'control-plane-nodes': 'running' });
  });

  it('keeps filters, sort and page in the URL', () => {
    const firstPage = [
      'gpu-19',
      'gpu-18',
      'gpu-17',
      'gpu-16',
      'gpu-15',
      'gpu-14',
      'gpu-13',
      'gpu-12',
      'gpu-11',
      'gpu-10',
    ];
    cy.showScenario('large');
    cy.byTest('nodePool').select('gpu');
    cy.byTest('node-table').within(() => {
      cy.contains('1 to 10 of 44');
      cy.get('input').type('GPU-1');
      cy.location('search').should('contain', 'nodeFilter=GPU-1');
      cy.contains('button', 'Name').click();
      cy.contains('th', 'Name').should('have.attr', 'aria-sort', 'ascending').find('button').click();
      expectRows('node', firstPage);
      cy.get('[aria-label="Next page"]').click();
    });
    expectRows('node', ['gpu-1']);
    cy.location('search').should('contain', 'nodePool=gpu&nodeFilter=GPU-1&nodeSort=-name&nodePage=2');

    cy.reload();
    expectRows('node', ['gpu-1']);
    cy.byTest('node-table').find('input').should('have.value', 'GPU-1');
    cy.byTest('nodePhase').select('Failed');
    cy.contains('button', 'Clear all filters').click();
    cy.byTest('node-table').should('contain.text', '1 to 10 of 254');
  });

  it("shows a linked table, and keeps a long drawer's title in view", () => {
    const isInView = ([element]: JQuery): void => {
      expect(element!.getBoundingClientRect().top).to.be.within(0, Cypress.config('viewportHeight') - 50);
    };
    cy.showScenario('drain-blocked', { query: { nodePhase: 'in-flight' } });
    expectRows('node', ['worker-2']);
    cy.byTest('node-row').should(isInView).find('a').click();
    cy.byTest('events');
    cy.byTest('drawer').scrollTo('bottom').find('h2').should(isInView);

    // At the foot of the page, under mastheads of several heights.
    for (const width of [1280, 384]) {
      cy.viewport(width, 800);
      cy.get('main').should(([main]) => {
        main!.scrollTop = main!.scrollHeight;
        const { top, bottom } = main!.querySelector('[data-test="drawer"]')!.getBoundingClientRect();
        expect(top).to.be.at.least(main!.getBoundingClientRect().top);
        expect(bottom).to.be.at.most(main!.getBoundingClientRect().bottom);
      });
    }
  });

  it('makes the best of a URL that names what is not there', () => {
    const query = { node: 'gone', nodePage: '99', nodePerPage: '-1', nodeSort: 'colour' };
    cy.showScenario('healthy', { query });
    cy.byTest('drawer').should('contain.text', 'No node of that name');
    cy.byTest('node-row').should('have.length', 9);
  });
});
