import { type FieldType, fieldType, REQUIRED_FIELDS } from './field-types';
import { isRaw, type Raw } from './raw';
import { rfc3339 } from './timestamps';

type OnWrongField = (field: string) => void;

const TRUE = /^(true|yes|on)$/i;
const FALSE = /^(false|no|off)$/i;
const WHOLE_NUMBER = /^-?\d+(\.0+)?$/;

function scalar(type: FieldType, text: string): unknown {
  switch (type) {
    case 'text':
      return text;
    case 'time':
      return rfc3339(text);
    case 'status':
      if (TRUE.test(text)) return 'True';
      return FALSE.test(text) ? 'False' : text;
    case 'boolean':
      return TRUE.test(text) || (FALSE.test(text) ? false : undefined);
    case 'number':
      return WHOLE_NUMBER.test(text) ? Number(text) : undefined;
    case 'numberOrText':
      return WHOLE_NUMBER.test(text) ? Number(text) : text;
    default:
      return undefined;
  }
}

function typed(type: FieldType, value: unknown, field: string, onWrong: OnWrongField): unknown {
  if (value === null || value === undefined || (value === '' && type !== 'text')) return undefined;
  const each = (items: unknown[], itemType: FieldType): unknown[] =>
    items.map((item) => typed(itemType, item, field, onWrong)).filter((item) => item !== undefined);

  let result: unknown;
  if (Array.isArray(value)) {
    if (type === 'records' || type === 'texts') result = each(value, type === 'texts' ? 'text' : 'record');
  } else if (isRaw(value)) {
    if (type === 'record') result = record(value, field, onWrong);
    if (type === 'textMap') {
      const entries = Object.entries(value).map(([key, text]) => [
        key,
        typed('text', text, field, onWrong) ?? '',
      ]);
      result = Object.fromEntries(entries);
    }
  } else if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') {
    result = scalar(type, String(value));
  }
  // A list or a mapping under a name that we do not know is a newer cluster's field, not damage.
  if (result === undefined && type !== 'text') onWrong(field);
  return result;
}

function record(raw: Raw, parent: string, onWrong: OnWrongField): Raw {
  const result: Raw = {};
  for (const field in raw) {
    const value = typed(fieldType(parent, field), raw[field], field, onWrong);
    if (value !== undefined) result[field] = value;
  }
  for (const field of REQUIRED_FIELDS.get(parent) ?? []) result[field] ??= '';
  return result;
}

/**
 * A copy in which each field has the type that objects.ts promises, as an API server would have seen to.
 * A value that was only spelt another way is put right; any other is left out and reported.
 */
export const wellFormed = (raw: Raw, onWrong: OnWrongField): Raw => record(raw, '', onWrong);
