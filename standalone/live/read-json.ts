import { text } from 'node:stream/consumers';
import { CutReplyError, ReplyError } from './failures';
import { type Reply, SilenceError } from './send-get';

export async function readJson<T>({ body }: Reply): Promise<T> {
  const content = await text(body).catch((error: unknown) => {
    throw error instanceof SilenceError
      ? new ReplyError('did not finish its reply in time.')
      : new CutReplyError();
  });
  if (!/^\s*(\{|$)/.test(content))
    throw new ReplyError(
      "answers with a web page, such as a login page. Check the server's address and the proxy.",
    );
  try {
    return JSON.parse(content) as T;
  } catch {
    throw new CutReplyError();
  }
}
