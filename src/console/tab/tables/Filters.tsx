import { FormSelect, FormSelectOption, SearchInput } from '@patternfly/react-core';
import * as React from 'react';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';

interface TextFilterProps {
  label: string;
  text: string;
  onChange: (text: string) => void;
}

export const TextFilter = React.memo(function TextFilter({
  label,
  text,
  onChange,
}: TextFilterProps): React.ReactElement {
  const t = useTranslate();
  return (
    <div className="update-status-plugin-filter" data-test="text-filter">
      <SearchInput
        aria-label={label}
        placeholder={label}
        resetButtonLabel={t('Clear the filter')}
        value={text}
        onChange={(_event, value) => {
          onChange(value);
        }}
        onClear={() => {
          onChange('');
        }}
      />
    </div>
  );
});

/** A choice among values, kept in the URL parameter `param`. */
export interface Choice<T> {
  param: string;
  /** The text for no choice, which also names the control. */
  anyLabel: string;
  options: Record<string, string>;
  matches: (row: T, value: string) => boolean;
}

export function ChoiceFilter<T>({
  table,
  choice: { param, anyLabel, options },
}: {
  table: string;
  choice: Choice<T>;
}): React.ReactElement | null {
  const view = useViewState();
  if (Object.keys(options).length === 0) return null;
  return (
    <div className="update-status-plugin-choice">
      <FormSelect
        aria-label={anyLabel}
        data-test={param}
        value={view.get(param) ?? ''}
        onChange={(_event, value) => {
          view.set({ [param]: value, [`${table}Page`]: undefined });
        }}
      >
        <FormSelectOption value="" label={anyLabel} />
        {Object.entries(options).map(([value, label]) => (
          <FormSelectOption key={value} value={value} label={label} />
        ))}
      </FormSelect>
    </div>
  );
}
