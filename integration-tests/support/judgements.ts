/** What the tab says of the update at one moment. */
export interface Judgement {
  verdict: string | undefined;
  percent: string | undefined;
  /** The rules of its warnings and dangers. */
  problems: (string | undefined)[];
}

export function judgementIn(page: Document): Judgement {
  const all = (selector: string): HTMLElement[] => Array.from(page.querySelectorAll<HTMLElement>(selector));
  return {
    verdict: all('[data-test="verdict"]')[0]?.dataset.verdict,
    percent: /\d+(?=\s*%)/.exec(all('[data-test="percent"]')[0]?.textContent ?? '')?.[0],
    problems: all('[data-test="finding"]:not([data-severity="info"])').map(({ dataset }) => dataset.rule),
  };
}

/** Collects every different value that the page shows from now on, however briefly. */
export function record<T>(page: Document, read: (page: Document) => T): T[] {
  const seen = [read(page)];
  const observer = new MutationObserver(() => {
    const value = read(page);
    if (!Cypress._.isEqual(value, seen.at(-1))) seen.push(value);
  });
  observer.observe(page, { subtree: true, childList: true, attributes: true, characterData: true });
  return seen;
}

export const recording = <T>(read: (page: Document) => T): Cypress.Chainable<T[]> =>
  cy.document().then((page) => record(page, read));

/** Waits until the tab has judged the whole update, and yields that judgement. */
export function settledJudgement(verdict: string): Cypress.Chainable<Judgement> {
  cy.byTest('verdict').should('have.attr', 'data-verdict', verdict);
  cy.byTest('percent').should('contain.text', '%');
  return cy.document().then(judgementIn);
}
