import { NAME } from './operators';

const MAX_LINES = 50;
const LINE = new RegExp(`^(${NAME}): `);

/** The KubeAPIServer's condition on conversion webhooks has a line for each CustomResourceDefinition. */
export const definitionsIn = (message = ''): { name: string; line: string }[] =>
  message.split('\n', MAX_LINES).flatMap((line) => {
    const name = LINE.exec(line)?.[1];
    return name ? { name, line } : [];
  });
