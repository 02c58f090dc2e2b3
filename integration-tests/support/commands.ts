import type { Result } from 'axe-core';
import {
  type Control,
  CONTROL_PATH,
  type SimulatorState,
  TAB_PATH,
} from '../../standalone/preview/preview-state';

interface TabOptions {
  theme?: 'light' | 'dark';
  react?: 17 | 18;
  /** More URL parameters, such as `{ operator: 'etcd' }` or `{ pseudolocalization: 'true' }`. */
  query?: Record<string, string>;
  onBeforeLoad?: (window: Cypress.AUTWindow) => void;
}

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- the only way to add to `cy`
  namespace Cypress {
    interface Chainable {
      /** Opens the tab, in the preview or in a real console. */
      visitTab(options?: TabOptions): Chainable<void>;
      /** Opens the tab on a scenario, paused at its most telling minute unless told otherwise. */
      showScenario(id: string, options?: TabOptions & Control): Chainable<void>;
      /** Changes the simulation or its faults under the open tab. */
      control(control: Control): Chainable<SimulatorState>;
      /** Finds by `data-test`. */
      byTest(id: string, options?: Partial<Timeoutable>): Chainable<JQuery>;
      /** Fails on any violation that axe finds in the page's main area, or in a part of it, and prints each one. */
      checkAccessibility(part?: string): Chainable<void>;
    }
  }
}

Cypress.Commands.add('visitTab', ({ theme = 'light', react = 17, query, onBeforeLoad } = {}) => {
  const preview = Cypress.env('PREVIEW') ? { theme, react: String(react) } : {};
  cy.visit(TAB_PATH, { qs: { ...preview, ...query }, ...(onBeforeLoad && { onBeforeLoad }) });
});

Cypress.Commands.add('control', (control) =>
  cy.request<SimulatorState>('POST', CONTROL_PATH, control).its('body'),
);

Cypress.Commands.add('showScenario', (scenario, { theme, react, query, onBeforeLoad, ...control } = {}) => {
  cy.control({ scenario, paused: true, ...control });
  cy.visitTab({ theme, react, query, onBeforeLoad });
});

Cypress.Commands.add('byTest', (id, options) => cy.get(`[data-test="${id}"]`, options));

const describeViolation = ({ id, help, nodes }: Result): string =>
  [`${id}: ${help}`, ...nodes.map(({ html, failureSummary }) => `  ${html}\n  ${failureSummary}`)].join('\n');

Cypress.Commands.add('checkAccessibility', (part = 'main') => {
  cy.window().then((page) => {
    if (!('axe' in page)) cy.injectAxe({ axeCorePath: Cypress.env('axeCorePath') as string });
  });
  cy.checkA11y(part, { resultTypes: ['violations'] }, (violations) =>
    cy.task('log', violations.map(describeViolation).join('\n')),
  );
});
