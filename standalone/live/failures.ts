import { LoginError, UserError } from '../user-error';
import { firstLine } from './first-line';

const UNTRUSTED = /CERT|UNABLE_TO_VERIFY|UNABLE_TO_GET_ISSUER/;

/** The server answered, but not with success. */
export class StatusError extends Error {
  constructor(
    readonly status: number,
    readonly body = '',
    readonly location = '',
  ) {
    super(`HTTP ${status}`);
  }
}

/** A successful reply that cannot be used. Its message follows the server's name. */
export class ReplyError extends Error {}

export class CutReplyError extends ReplyError {
  constructor() {
    super('cut its reply short. Check the network, and any proxy or load balancer on the way.');
  }
}

export const statusOf = (error: unknown): number | undefined =>
  error instanceof StatusError ? error.status : undefined;

/** The status with which a proxy refused. An API server's own 403 is JSON. */
export function proxyRefusal(error: unknown): number | undefined {
  if (!(error instanceof StatusError))
    return Number(/^Bad response: (40[37])$/.exec(firstLine(error))?.[1]) || undefined;
  const { status, body } = error;
  return status === 407 || (status === 403 && !body.trimStart().startsWith('{')) ? status : undefined;
}

function statusFailure(server: string, { status, body, location }: StatusError): UserError {
  if (status === 401)
    return new LoginError(`Your login to ${server} has expired or is not valid. Run oc login.`);
  if (status === 403 && body.includes('system:anonymous'))
    return new LoginError(`You are not logged in to ${server}. Run oc login.`);
  if (status >= 300 && status < 400) {
    // The rest of the address may hold a token.
    const target = URL.canParse(location, server) ? new URL(location, server).origin : 'another address';
    return new UserError(
      `${server} redirects to ${target} (HTTP ${status}), as a login portal does. Check the server's address and the proxy.`,
    );
  }
  return new UserError(
    status === 400
      ? `${server} rejects the request (HTTP 400).`
      : `${server} is not ready: it answers HTTP ${status}. Try again in a minute.`,
  );
}

/** One line that says why a request to the server failed. */
export function explain(server: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const refusal = proxyRefusal(error);
  if (refusal) {
    const what = refusal === 407 ? 'asks for a login' : 'refuses the request';
    return new UserError(
      `A proxy on the way to ${server} ${what} (HTTP ${refusal}). Check HTTPS_PROXY, NO_PROXY and proxy-url.`,
    );
  }
  if (error instanceof StatusError) return statusFailure(server, error);
  if (error instanceof ReplyError) return new UserError(`${server} ${error.message}`);

  const { code = '', name } = error as NodeJS.ErrnoException;
  if (UNTRUSTED.test(code)) {
    return new UserError(
      `The certificate of ${server} is not trusted (${code}). Name its authority with oc login --certificate-authority, or in SSL_CERT_FILE.`,
    );
  }
  const cause = name === 'AbortError' ? 'no answer in time' : firstLine(error) || code;
  return new UserError(`Cannot reach ${server}: ${cause}.`);
}
