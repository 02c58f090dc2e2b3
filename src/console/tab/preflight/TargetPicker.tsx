import { Button, FormSelect, HelperText, HelperTextItem, TextInput } from '@patternfly/react-core';
import * as React from 'react';
import type { NextUpdate } from '../../../assessment/preflight/next-update';
import { releaseVersionIn } from '../../../cluster/versions';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';

const OTHER = 'other';

function TypedVersion({ initial }: { initial: string }): React.ReactElement {
  const view = useViewState();
  const t = useTranslate();
  const [text, setText] = React.useState(initial);
  const [isWrong, setWrong] = React.useState(initial !== '' && !releaseVersionIn(initial));
  const submit = (event: React.FormEvent): void => {
    event.preventDefault();
    const version = releaseVersionIn(text);
    setWrong(!version);
    if (version) view.set({ to: version });
  };
  return (
    <form className="update-status-plugin-row" onSubmit={submit}>
      <div>
        <TextInput
          value={text}
          validated={isWrong ? 'error' : 'default'}
          aria-label={t('Version to check')}
          aria-describedby={isWrong ? 'update-status-target-error' : undefined}
          data-test="typed-target"
          onChange={(_event, value) => setText(value)}
        />
      </div>
      <Button type="submit" variant="secondary">
        {t('Check')}
      </Button>
      {isWrong && (
        <HelperText id="update-status-target-error" isLiveRegion>
          <HelperTextItem variant="error">{t('Enter a whole version, such as 4.21.3.')}</HelperTextItem>
        </HelperText>
      )}
    </form>
  );
}

/** The updates on offer, and a field for any other version, since a disconnected cluster is offered none. */
export function TargetPicker({ offers }: Pick<NextUpdate, 'offers'>): React.ReactElement {
  const t = useTranslate();
  const view = useViewState();
  const chosen = view.get('to') ?? '';
  const [wantsOther, setWantsOther] = React.useState(false);
  const isTyped = wantsOther || (chosen !== '' && !offers.some(({ version }) => version === chosen));
  return (
    <div className="update-status-plugin-row">
      <label htmlFor="update-status-target">{t('Target version')}</label>
      <div>
        <FormSelect
          id="update-status-target"
          value={isTyped ? OTHER : chosen}
          data-test="target"
          onChange={(_event, value) => {
            setWantsOther(value === OTHER);
            if (value !== OTHER) view.set({ to: value });
          }}
        >
          <option value="">{t('Any patch update')}</option>
          {offers.map(({ version, isRecommended }) => (
            <option key={version} value={version}>
              {isRecommended ? version : t('{{version}} (known risks)', { version })}
            </option>
          ))}
          <option value={OTHER}>{t('Another version')}</option>
        </FormSelect>
      </div>
      {isTyped && <TypedVersion key={chosen} initial={chosen} />}
    </div>
  );
}
