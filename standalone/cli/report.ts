import { basename, resolve } from 'node:path';
import { assess } from '../../src/assessment/assess';
import { nameList } from '../../src/cluster/format';
import { markdownReport } from '../../src/report/markdown-report';
import type { Origin } from '../../src/report/origin';
import { textReport } from '../../src/report/text-report';
import { toReport } from '../../src/report/update-report';
import { english } from '../english';
import { gather } from '../gather';
import type { Input, ReportCommand } from './arguments';
import type { Messages } from './messages';
import { openInput } from './open-input';
import { safeJson } from './safe-json';
import { unreadSources } from './unread-sources';

const originOf = (input: Input): Origin =>
  input.type === 'cluster'
    ? { type: 'cluster' }
    : {
        type: 'dump',
        name: nameList(
          input.paths.map((path) => (path === '-' ? 'standard input' : basename(resolve(path)))),
          english,
        ),
      };

export async function report({ input, now, format }: ReportCommand, messages: Messages): Promise<string> {
  const reader = await openInput(input, messages, now);
  const time = await reader.now();
  const snapshot = await gather(reader, time);
  for (const line of unreadSources(snapshot)) messages.warning(line);
  const assessment = assess(snapshot, time, english);
  const origin = { ...originOf(input), clockWarnings: reader.clockWarnings };
  if (format === 'json') return safeJson(toReport(assessment, origin));
  return (format === 'markdown' ? markdownReport : textReport)(assessment, english, origin);
}
