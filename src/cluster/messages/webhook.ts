import { NAME } from './progress';

const FAILED_CALL = new RegExp(`failed calling (?:admission )?webhook \\\\{0,3}"(${NAME})`);

/** The admission webhook that the API server could not reach. One that answered with a denial is not meant. */
export const unreachableWebhookIn = (message = ''): string | undefined => FAILED_CALL.exec(message)?.[1];
