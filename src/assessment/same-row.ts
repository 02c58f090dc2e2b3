const known = new WeakMap<object, object>();

/** The row last made for this object if nothing in it has changed, so that a view need not render it again. */
export function sameRowIfUnchanged<Row extends object>(source: object, row: Row): Row {
  const before = known.get(source) as Row | undefined;
  if (before && (Object.keys(row) as (keyof Row)[]).every((key) => before[key] === row[key])) return before;
  known.set(source, row);
  return row;
}
