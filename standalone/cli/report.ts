import { assess } from '../../src/assessment/assess';
import { markdownReport } from '../../src/report/markdown-report';
import { textReport } from '../../src/report/text-report';
import { toReport } from '../../src/report/update-report';
import { english } from '../english';
import { gather } from '../gather';
import type { ReportCommand } from './arguments';
import type { Messages } from './messages';
import { openInput } from './open-input';
import { safeJson } from './safe-json';
import { unreadSources } from './unread-sources';

export async function report({ input, now, format }: ReportCommand, messages: Messages): Promise<string> {
  const reader = await openInput(input, messages, now);
  const time = await reader.now();
  const snapshot = await gather(reader, time);
  for (const line of unreadSources(snapshot)) messages.warning(line);
  const assessment = assess(snapshot, time, english);
  if (format === 'json') return safeJson(toReport(assessment));
  return (format === 'markdown' ? markdownReport : textReport)(assessment, english);
}
