import { FormSelect, type FormSelectProps } from '@patternfly/react-core';
import * as React from 'react';

interface SelectProps extends Pick<FormSelectProps, 'id' | 'aria-label' | 'value'> {
  options: (readonly [value: string, label: string])[];
  onChange: (value: string) => void;
}

/** As wide as its options, where PatternFly's alone would fill its row. */
export const Select = ({ options, onChange, ...props }: SelectProps): React.ReactElement => (
  <div hidden={options.length < 2}>
    <FormSelect
      {...props}
      style={{ paddingInlineEnd: '2.5rem' }}
      onChange={(_event, value) => onChange(value)}
    >
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </FormSelect>
  </div>
);
