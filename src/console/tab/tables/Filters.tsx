import {
  Button,
  FormSelect,
  FormSelectOption,
  TextInputGroup,
  TextInputGroupMain,
  TextInputGroupUtilities,
} from '@patternfly/react-core';
import { SearchIcon, TimesIcon } from '@patternfly/react-icons';
import * as React from 'react';
import { useTranslate } from '../useTranslate';
import { useViewState } from '../useViewState';

const URL_DELAY_MS = 250;

/** The filter box answers each key at once. The URL follows after a pause, since changing it renders the whole console. */
export function useFilterText(table: string): [text: string, setText: (text: string) => void] {
  const view = useViewState();
  const inUrl = view.get(`${table}Filter`) ?? '';
  const [typed, setTyped] = React.useState<string>();

  // Once the URL has caught up, it is the source again.
  if (typed === inUrl) setTyped(undefined);
  React.useEffect(() => {
    if (typed === undefined) return undefined;
    const timer = setTimeout(
      () => view.set({ [`${table}Filter`]: typed, [`${table}Page`]: '' }),
      URL_DELAY_MS,
    );
    return () => clearTimeout(timer);
  }, [typed, table, view]);

  return [typed ?? inUrl, setTyped];
}

interface TextProps {
  label: string;
  text: string;
  onChange: (text: string) => void;
}

/** The parts of PatternFly's SearchInput, without the advanced search form that it would add to the bundle. */
export const TextFilter = React.memo(function TextFilter({ label, text, onChange }: TextProps) {
  const t = useTranslate();
  const input = React.useRef<HTMLInputElement>(null);
  const clear = (): void => {
    onChange('');
    input.current?.focus();
  };
  return (
    <div className="update-status-plugin-filter" data-test="text-filter">
      <TextInputGroup>
        <TextInputGroupMain
          ref={input}
          icon={<SearchIcon />}
          aria-label={label}
          placeholder={label}
          value={text}
          onChange={(_event, value) => onChange(value)}
        />
        {text && (
          <TextInputGroupUtilities>
            <Button variant="plain" icon={<TimesIcon />} aria-label={t('Clear the filter')} onClick={clear} />
          </TextInputGroupUtilities>
        )}
      </TextInputGroup>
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

type ChoiceProps = Choice<never> & { table: string };

export function ChoiceFilter({ table, param, anyLabel, options }: ChoiceProps): React.ReactElement | null {
  const view = useViewState();
  if (Object.keys(options).length === 0) return null;
  return (
    <div className="update-status-plugin-choice">
      <FormSelect
        aria-label={anyLabel}
        data-test={param}
        value={view.get(param) ?? ''}
        onChange={(_event, value) => view.set({ [param]: value, [`${table}Page`]: '' })}
      >
        <FormSelectOption value="" label={anyLabel} />
        {Object.entries(options).map(([value, label]) => (
          <FormSelectOption key={value} value={value} label={label} />
        ))}
      </FormSelect>
    </div>
  );
}
