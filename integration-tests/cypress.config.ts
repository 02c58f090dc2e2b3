import { defineConfig } from 'cypress';

// scripts/run-cypress.ts sets the base URL.
export default defineConfig({
  e2e: {
    specPattern: 'specs/**/*.cy.ts',
    supportFile: 'support/e2e.ts',
    setupNodeEvents(on) {
      on('task', {
        log(text: string) {
          console.log(text);
          return null;
        },
      });
    },
  },
  fixturesFolder: false,
  screenshotsFolder: 'screenshots',
  downloadsFolder: 'downloads',
  viewportWidth: 1400,
  viewportHeight: 900,
  defaultCommandTimeout: 15_000,
  env: { axeCorePath: require.resolve('axe-core/axe.min.js') },
});
