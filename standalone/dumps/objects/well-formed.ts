import type { GenericSchema, InferOutput } from 'valibot';
import { conditionStatus, numberOrText, type Schema, time } from '../../../src/cluster/kinds/fields';
import { isRaw, type Raw } from './raw';
import { rfc3339 } from './timestamps';

type OnWrongField = (field: string) => void;

const TRUE = /^(true|yes|on)$/i;
const FALSE = /^(false|no|off)$/i;
const WHOLE_NUMBER = /^-?\d+(\.0+)?$/;

function scalar(schema: Schema, text: string): unknown {
  if (schema === time) return rfc3339(text);
  if (schema === conditionStatus && TRUE.test(text)) return 'True';
  if (schema === conditionStatus && FALSE.test(text)) return 'False';
  switch (schema.type) {
    case 'string':
      return text;
    case 'boolean':
      return TRUE.test(text) || (FALSE.test(text) ? false : undefined);
    case 'number':
      return WHOLE_NUMBER.test(text) ? Number(text) : undefined;
    case 'union':
      return WHOLE_NUMBER.test(text) ? Number(text) : text;
    default:
      return undefined;
  }
}

/** What stands in for a required value that is missing. */
function emptyValue({ type }: GenericSchema): unknown {
  if (type === 'string') return '';
  return type === 'record' ? {} : undefined;
}

function typed(anySchema: GenericSchema, value: unknown, field: string, onWrong: OnWrongField): unknown {
  if (value === null || value === undefined) return undefined;
  const schema = anySchema as Schema;
  if ('wrapped' in schema) return typed(schema.wrapped, value, field, onWrong);
  if (value === '' && (schema.type !== 'string' || schema === time)) return undefined;

  let result: unknown;
  if (Array.isArray(value)) {
    if (schema.type === 'array')
      result = value
        .map((item) => typed(schema.item, item, field, onWrong))
        .filter((item) => item !== undefined);
  } else if (isRaw(value)) {
    if (schema.type === 'object') result = typedFields(schema.entries, value, onWrong);
    if (schema.type === 'record') {
      const entries = Object.entries(value).map(([key, item]) => [
        key,
        typed(schema.value, item, field, onWrong) ?? emptyValue(schema.value) ?? {},
      ]);
      result = Object.fromEntries(entries);
    }
  } else if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') {
    result = schema === numberOrText && typeof value === 'string' ? value : scalar(schema, String(value));
  }
  if (result === undefined) onWrong(field);
  return result;
}

function typedFields(entries: Record<string, GenericSchema>, raw: Raw, onWrong: OnWrongField): Raw {
  const result: Raw = {};
  for (const field in entries) {
    const schema = entries[field];
    const value = schema && (typed(schema, raw[field], field, onWrong) ?? emptyValue(schema));
    if (value !== undefined) result[field] = value;
  }
  return result;
}

/**
 * Returns a copy that fits the schema. Parsing with the schema would refuse the whole object for one bad
 * value. Here a value that is only spelt differently is converted, and any other is left out and reported.
 */
export const wellFormed = <S extends GenericSchema>(
  schema: S,
  raw: Raw,
  onWrong: OnWrongField,
): InferOutput<S> => typed(schema, raw, '', onWrong);
