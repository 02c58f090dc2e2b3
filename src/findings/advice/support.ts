import type { Translate } from '../../shared/translate';
import type { Worded } from './actions/action';
import { oc } from './commands';

export const openSupportCase = (text: string): Worded => ({ text, command: oc('adm', 'must-gather') });

export const fixWhatLogNames = (t: Translate): Worded =>
  openSupportCase(
    t(
      'Fix what the log names. If it points to nothing that you changed, open a support case with a must-gather.',
    ),
  );
