import { NAME } from './progress';

const NAMED_CONFIG = new RegExp(`(?:base config "|MachineConfig (?:"|(?=\\d)))(?!rendered-)(${NAME})`);

/** The MachineConfig that cannot be rendered. A rendered one that the message names is only what it was compared with. */
export const configAtFaultIn = (message = ''): string | undefined => NAMED_CONFIG.exec(message)?.[1];

const REPORTING = new RegExp(`^Node (${NAME}) is reporting`);

/** The first of the nodes whose failure NodeDegraded repeats. */
export const nodeReportingIn = (message = ''): string | undefined => REPORTING.exec(message)?.[1];
