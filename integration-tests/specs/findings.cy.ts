import type { ClusterOperator, Node } from '../../src/cluster/objects';
import { editList } from '../support/edit-list';
import { describeInPreview } from '../support/preview-only';
import { expectVerdict } from '../support/summary';
import { cell, row } from '../support/tables';

const finding = (rule: string): Cypress.Chainable<JQuery> =>
  cy.get(`[data-test="finding"][data-rule="${rule}"]`);

describeInPreview('findings', () => {
  it('names an operator that has gone silent, and opens it with one click that survives a reload', () => {
    cy.showScenario('silent-operator');
    expectVerdict('slow');
    cy.byTest('operator-row').first().should('have.attr', 'data-name', 'image-registry');
    cell('operator', 'image-registry', 'state').should('have.text', 'Updating');
    finding('operator-slow')
      .should('have.attr', 'data-severity', 'warning')
      .and('contain.text', 'image-registry may be stuck')
      .find('[data-kind="ClusterOperator"] a')
      .click();
    cy.location('search').should('contain', 'operator=image-registry');

    cy.reload();
    cy.byTest('drawer').find('h2').should('have.text', 'image-registry');
    cy.byTest('conditions').should('contain.text', 'Available=True');
    cy.byTest('versions').should('contain.text', '4.20.8');
    cy.byTest('related-objects').should('contain.text', 'openshift-image-registry');
    cy.contains('a', 'Pods in openshift-image-registry').should(
      'have.attr',
      'href',
      '/k8s/ns/openshift-image-registry/pods',
    );
  });

  it('takes a new target for no stall', () => {
    cy.showScenario('retarget');
    expectVerdict('progressing');
    cy.byTest('finding').should('not.exist');
  });

  it('shows a refused request with its precondition, the remedy and the way back', () => {
    cy.showScenario('refused-release');
    expectVerdict('stuck').should('contain.text', '4.21.3 cannot start');
    cy.byTest('precondition')
      .should('contain.text', 'ClusterVersionUpgradeable blocks')
      .and('contain.text', 'AdminAckRequired')
      .and('contain.text', 'remove several APIs');
    finding('release-refused')
      .should('contain.text', 'starts by itself once the cause is cleared')
      .find('[data-test="command"]')
      .should('contain.text', '{"ack-4.20-kube-1.34-api-removals-in-4.21":"true"}')
      .and('contain.text', 'oc adm upgrade --clear')
      .and('not.contain.text', '--force');
  });

  for (const scenario of ['etcd-backup', 'etcd-backup-old-form']) {
    it(`stays calm while etcd is backed up (${scenario})`, () => {
      cy.showScenario(scenario);
      expectVerdict('progressing');
      finding('release-refused')
        .should('have.attr', 'data-severity', 'info')
        .and('contain.text', 'Waiting for a backup; this clears by itself');
      cy.byTest('precondition').should('contain.text', 'EtcdRecentBackup');
    });
  }

  it("leads from a crash loop to the container's logs", () => {
    const pod = String.raw`openshift-image-registry/pods/cluster-image-registry-operator-[\w-]+`;
    const previousLog = new RegExp(
      `^/api/kubernetes/api/v1/namespaces/${pod}/log\\?container=.+&previous=true$`,
    );
    cy.showScenario('crash-loop');
    finding('operator-pod-crash-loop')
      .should('contain.text', 'exited with code 1')
      .contains('a', 'log of the last crash')
      .should('have.attr', 'href')
      .and('match', previousLog);

    row('operator', 'image-registry').find('a').first().click();
    cy.byTest('pod')
      .first()
      .contains('a', 'Previous log')
      .should('have.attr', 'href')
      .and('match', previousLog);
    cy.byTest('log').first().find('button').click();
    cy.byTest('log-lines').should('contain.text', 'invalid configuration');
    cy.byTest('pod').first().contains('a', /^Log$/).click();
    cy.location('pathname').should('match', new RegExp(`^/k8s/ns/${pod}/logs$`));
    cy.location('search').should('equal', '?container=cluster-image-registry-operator');
  });

  it('leads from a blocked drain to its budget', () => {
    cy.showScenario('drain-blocked');
    finding('drain-blocked-by-budget')
      .find('[data-test="resource"] a')
      .should((links) => {
        expect(links.toArray().map(({ textContent }) => textContent)).to.deep.equal([
          'worker-2',
          'payments/ledger-0',
          'payments/ledger',
        ]);
      })
      .first()
      .click();
    cy.byTest('blockers')
      .should('contain.text', 'can never allow')
      .find('[data-kind="PodDisruptionBudget"] a')
      .click();
    cy.location('pathname').should('equal', '/k8s/ns/payments/policy~v1~PodDisruptionBudget/ledger');
  });

  it('folds symptoms beneath their cause', () => {
    cy.showScenario('node-not-back');
    cy.get('[data-severity="danger"]').should('have.length', 1);
    cy.byTest('symptom').should('not.exist');
    finding('node-not-back').find('[data-test="background"] button').click();
    cy.byTest('symptom').find('[data-kind="ClusterOperator"]');
  });

  it('shows three findings, and the rest on request', () => {
    const reasons: Record<string, string> = {
      'worker-0': 'unexpected on-disk state: content mismatch for file "/etc/motd"',
      'worker-1': 'unexpected on-disk state: content mismatch for file "/etc/hosts"',
      'worker-3': 'reboot command failed, something is seriously wrong',
      'worker-4': 'a reason that no rule knows',
    };
    editList<Node>('nodes', ({ metadata }) => {
      if (!reasons[metadata.name]) return;
      Object.assign(metadata.annotations!, {
        'machineconfiguration.openshift.io/state': 'Degraded',
        'machineconfiguration.openshift.io/reason': reasons[metadata.name],
      });
    });
    cy.showScenario('failed-node');
    cy.byTest('finding').should('have.length', 3);
    cy.byTest('show-all').should('have.text', 'Show 2 more').click();
    cy.byTest('finding').should('have.length', 5);
    cy.byTest('show-all').should('have.attr', 'aria-expanded', 'true').click();
    cy.byTest('finding').should('have.length', 3);
  });

  it("keeps the cluster's text as text, links only web addresses, and clamps what is long", () => {
    const markup = '<img src="x" data-test="markup"> <b>bold</b> [a](javascript:void(0)) $t(Done) {{name}}';
    const message = `${markup} See https://docs.example.com/a. \u001b[31m${'long'.repeat(5000)} THE END`;
    editList<ClusterOperator>('clusteroperators', ({ metadata, status }) => {
      const degraded = status?.conditions?.find(({ type }) => type === 'Degraded');
      if (metadata.name === 'etcd') Object.assign(degraded!, { status: 'True', message });
    });
    cy.showScenario('idle', { query: { operator: 'etcd', operatorOpen: 'true' } });
    cell('operator', 'etcd', 'note')
      .should('contain.text', markup)
      .invoke('text')
      .should('have.length.below', 300);
    cy.byTest('conditions').should('contain.text', markup).and('not.contain.text', 'THE END');
    cy.byTest('conditions').contains('button', 'Show more').click();
    cy.byTest('conditions').should('contain.text', 'THE END');
    cy.byTest('conditions')
      .find('a')
      .should('have.length', 1)
      .and('have.attr', 'href', 'https://docs.example.com/a')
      .and('have.attr', 'rel', 'noopener noreferrer');
    cy.byTest('update-status').find('img, b, a[href^="javascript"]').should('not.exist');
    cy.byTest('drawer').should(([drawer]) => expect(drawer!.scrollWidth).to.equal(drawer!.clientWidth));
  });
});
