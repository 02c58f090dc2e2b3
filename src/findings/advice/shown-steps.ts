import { uniqueBy } from '../../shared/ordering';
import type { Context, ShownStep, Step } from '../finding';
import { lookAtHost } from '../hosted';
import { decide, type DecidedStep } from './actions';

function shown({ command, finishes: _, ...step }: DecidedStep, { update, t }: Context): ShownStep {
  if (!command) return step;
  if (command.host && update.topology === 'hosted')
    return { ...lookAtHost(command.host, t), runsOn: 'management-cluster' };
  return { ...step, command: command.line, ...(command.node && { runsOn: 'node' }) };
}

/** The only way from what a rule advises to what an admin is told. */
export function shownSteps(steps: readonly Step[], context: Context): ShownStep[] {
  const all = steps
    .flatMap((step): DecidedStep[] => (step.action ? decide(step, context) : [step]))
    // What undoes a change comes after every change.
    .sort((a, b) => Number(a.finishes ?? false) - Number(b.finishes ?? false))
    .map((step) => shown(step, context));
  const overSsh = {
    text: context.t(
      'A debug pod cannot start on a node that cannot pull or run its image. Then connect with SSH, and run what follows "chroot /host" with sudo.',
    ),
    alternative: true,
  };
  return [
    ...uniqueBy(all, ({ text, command }) => `${text} ${command ?? ''}`),
    ...(all.some(({ runsOn }) => runsOn === 'node') ? [overSsh] : []),
  ];
}
