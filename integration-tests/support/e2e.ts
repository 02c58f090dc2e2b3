import 'cypress-axe';
import './commands';

// Browsers report this when layout takes more than one frame to settle. Nothing has failed.
Cypress.on('uncaught:exception', (error) => !error.message.includes('ResizeObserver loop'));
