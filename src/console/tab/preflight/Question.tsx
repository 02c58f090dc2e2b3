import { Button, HelperText, HelperTextItem, TextInput } from '@patternfly/react-core';
import * as React from 'react';
import type { NextUpdate } from '../../../assessment/preflight/next-update';
import { MOST_HOURS } from '../../../shared/time';
import { Select } from '../Select';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';

const OTHER = 'other';

interface FieldProps {
  /** The URL parameter that it sets. */
  parameter: 'to' | 'window';
  id: string;
  /** For a field with no visible label. */
  label?: string;
  button: string;
  placeholder: string;
  /** Shown while the parameter has a value that cannot be read. */
  error: string;
}

/** Whatever is typed goes into the URL, so that a wrong value is treated alike from a link and from the keyboard. */
function Field({ parameter, id, label, button, placeholder, error }: FieldProps): React.ReactElement {
  const view = useViewState();
  const chosen = view.get(parameter) ?? '';
  const isWrong = view.isMisread[parameter];
  const [text, setText] = React.useState(chosen);
  React.useEffect(() => setText(chosen), [chosen]);
  const submit = (event: React.FormEvent): void => {
    event.preventDefault();
    view.set({ [parameter]: text.trim() });
  };
  return (
    <form className="update-status-plugin-row" onSubmit={submit}>
      <div>
        <TextInput
          id={`update-status-${id}`}
          value={text}
          placeholder={placeholder}
          validated={isWrong ? 'error' : 'default'}
          aria-label={label}
          aria-describedby={isWrong ? `update-status-${id}-error` : undefined}
          data-test={id}
          onChange={(_event, value) => setText(value)}
        />
      </div>
      <Button type="submit" variant="secondary">
        {button}
      </Button>
      {isWrong && (
        <HelperText id={`update-status-${id}-error`} isLiveRegion>
          <HelperTextItem variant="error">{error}</HelperTextItem>
        </HelperText>
      )}
    </form>
  );
}

/** The updates on offer, and a field for any other target, since a disconnected cluster is offered none. */
function TargetPicker({ offers }: Pick<NextUpdate, 'offers'>): React.ReactElement {
  const t = useTranslate();
  const view = useViewState();
  const chosen = view.get('to') ?? '';
  const [wantsOther, setWantsOther] = React.useState(false);
  const isTyped = wantsOther || (chosen !== '' && !offers.some(({ version }) => version === chosen));
  const offered = offers.map(({ version, isRecommended }): [string, string] => [
    version,
    isRecommended ? version : t('{{version}} (known risks)', { version }),
  ]);
  const error = t(
    'Enter a version such as 4.21.3 or 4.22, or a release image with a digest or with its version as the tag.',
  );
  return (
    <div className="update-status-plugin-row">
      <label htmlFor="update-status-target">{t('Target version')}</label>
      <Select
        id="update-status-target"
        data-test="target"
        value={isTyped ? OTHER : chosen}
        options={[['', t('Any patch update')], ...offered, [OTHER, t('Another version')]]}
        onChange={(value) => {
          setWantsOther(value === OTHER);
          if (value !== OTHER) view.set({ to: value });
        }}
      />
      {isTyped && (
        <Field
          parameter="to"
          id="typed-target"
          label={t('Version to check')}
          button={t('Check')}
          placeholder={t('Version or release image')}
          error={error}
        />
      )}
    </div>
  );
}

export function Question({ offers }: Pick<NextUpdate, 'offers'>): React.ReactElement {
  const t = useTranslate();
  return (
    <div className="update-status-plugin-row update-status-plugin-question">
      <TargetPicker offers={offers} />
      <div className="update-status-plugin-row">
        <label htmlFor="update-status-window">{t('Maintenance window')}</label>
        <Field
          parameter="window"
          id="window"
          button={t('Check fit')}
          placeholder={t('Such as 4h or 1h30m')}
          error={t('Enter a duration such as 4h or 1h30m, up to {{hours}}h.', { hours: MOST_HOURS })}
        />
      </div>
    </div>
  );
}
