export function expectNoSidewaysScroll(): void {
  cy.get('html, main, [data-test="update-status"], [data-test="drawer"]').should((elements) => {
    for (const element of elements.toArray()) expect(element.scrollWidth).to.be.at.most(element.clientWidth);
  });
}
