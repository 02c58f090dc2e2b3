import { basename, resolve } from 'node:path';
import { assess, type Assessment } from '../../src/assessment/assess';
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

/** What `report` and `check` both print from. */
export async function assessInput(
  { input, now, target }: Omit<ReportCommand, 'name'>,
  messages: Messages,
  accepted?: string[],
): Promise<{ assessment: Assessment; origin: Origin }> {
  const reader = await openInput(input, messages, now);
  const time = await reader.now();
  const snapshot = await gather(reader, time);
  for (const line of unreadSources(snapshot)) messages.warning(line);
  return {
    assessment: assess(snapshot, time, english, { target, accepted }),
    origin: { ...originOf(input), clockWarnings: reader.clockWarnings },
  };
}

export async function report(command: ReportCommand, messages: Messages): Promise<string> {
  const { assessment, origin } = await assessInput(command, messages);
  if (command.format === 'json') return safeJson(toReport(assessment, origin));
  return (command.format === 'markdown' ? markdownReport : textReport)(assessment, english, origin);
}
