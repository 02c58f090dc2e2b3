import { asLastKnown, assess, type Assessment } from '../../src/assessment/assess';
import type { Origin } from '../../src/cluster/snapshot';
import { markdownReport } from '../../src/report/markdown-report';
import { textReport } from '../../src/report/text-report';
import { toReport } from '../../src/report/update-report';
import { english } from '../english';
import { gather } from '../gather';
import type { ReportCommand } from './arguments';
import { checkBaseline, openBaseline } from './baseline';
import type { Messages } from './messages';
import { openInput, originOf } from './open-input';
import { safeJson } from './safe-json';
import { unreadSources } from './unread-sources';

/** What `report` and `check` both print from. */
export async function assessInput(
  { input, now, target, windowMinutes, baseline: baselinePath }: Omit<ReportCommand, 'name'>,
  messages: Messages,
  accepted?: string[],
): Promise<{ assessment: Assessment; origin: Origin }> {
  const baseline = await openBaseline(baselinePath, messages);
  const reader = await openInput(input, messages, now);
  const time = await reader.now();
  const snapshot = await gather(reader, time, { compares: baseline && 'always' });
  for (const line of unreadSources(snapshot)) messages.warning(line);
  if (baseline) checkBaseline(baseline, snapshot, time);
  const assessment = assess(snapshot, time, english, {
    target: target ?? reader.target,
    windowMinutes,
    accepted,
    baseline,
  });
  return {
    assessment: reader.outage ? asLastKnown(assessment, english) : assessment,
    origin: originOf(input, reader),
  };
}

export async function report(command: ReportCommand, messages: Messages): Promise<string> {
  const { assessment, origin } = await assessInput(command, messages);
  if (command.format === 'json') return safeJson(toReport(assessment, origin));
  return (command.format === 'markdown' ? markdownReport : textReport)(assessment, english, origin);
}
