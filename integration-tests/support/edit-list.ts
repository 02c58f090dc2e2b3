/** Changes the objects of a list on their way to the tab. Call it before the tab opens. */
export function editList<T>(plural: string, edit: (item: T) => void): void {
  cy.intercept({ pathname: new RegExp(`^/api/kubernetes/.*/${plural}$`) }, (request) => {
    request.continue(({ body }: { body: { items?: T[] } }) => body.items?.forEach(edit));
  });
}
