import { partOfNamespace } from '../../src/assessment/finding-parts';
import { markdownCheck } from '../../src/report/markdown-report';
import { textCheck } from '../../src/report/text-report';
import { toReport } from '../../src/report/update-report';
import { english } from '../english';
import { UserError } from '../user-error';
import type { CheckCommand } from './arguments';
import type { Messages } from './messages';
import { assessInput } from './report';
import { safeJson } from './safe-json';

const EXITS = { ready: 0, blocked: 1, incomplete: 3 };

const UNUSED = {
  unmatched: 'matches nothing that stands in the way.',
  ambiguous:
    'names several findings, and so waives none. Give the ID that is printed with the one that you mean.',
  refused: 'names something that cannot be waived.',
};

export async function check(
  command: CheckCommand,
  messages: Messages,
): Promise<{ text: string; exit: number }> {
  const { format, accepted, namespace } = command;
  const { assessment, origin } = await assessInput(command, messages, accepted);
  const { nextUpdate, stage } = assessment;
  if (!nextUpdate && stage === 'none')
    throw new UserError('There is no ClusterVersion with a status, so there is nothing to check');
  // A pipeline may keep a standing list, so an id that matches nothing is no error.
  for (const { id, why } of nextUpdate?.unusedAcceptances ?? [])
    messages.warning(`--accept ${id} ${UNUSED[why]}`);
  const shown =
    nextUpdate && namespace
      ? { ...assessment, nextUpdate: partOfNamespace(nextUpdate, namespace, english) }
      : assessment;
  const print = format === 'markdown' ? markdownCheck : textCheck;
  return {
    text: format === 'json' ? safeJson(toReport(assessment, origin)) : print(shown, english, origin),
    exit: EXITS[nextUpdate?.state ?? 'blocked'],
  };
}
