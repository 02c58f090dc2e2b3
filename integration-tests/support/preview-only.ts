/** A suite that needs the preview's controls, and is skipped against a real console. */
export const describeInPreview = Cypress.env('PREVIEW') ? describe : describe.skip;
