// The parts that schemas are made of. Nearly every field is optional, since an object may be legal and bare.
import * as v from 'valibot';

export const text = v.string();
export const time = v.pipe(v.string(), v.isoTimestamp());
export const number = v.number();
export const boolean = v.boolean();
export const numberOrPercent = v.union([number, text]);
/** A separate schema, so that the dump reader keeps a number in quotes as text: the API treats the two differently. */
export const numberOrText = v.union([number, text]);
export const texts = v.array(text);
export const textMap = v.record(text, text);
export const conditionStatus = v.string();

/** An object whose fields are all optional. */
export const fields = <Entries extends v.ObjectEntries>(
  entries: Entries,
): v.SchemaWithPartial<v.ObjectSchema<Entries, undefined>, undefined> => v.partial(v.object(entries));

/** Optional fields, to spread beside required ones. */
export const optional = <Entries extends v.ObjectEntries>(
  entries: Entries,
): ReturnType<typeof fields<Entries>>['entries'] => fields(entries).entries;

export const named = fields({ name: text });

const metadata = v.object({
  name: text,
  ...optional({
    namespace: text,
    uid: text,
    resourceVersion: text,
    generation: number,
    creationTimestamp: time,
    deletionTimestamp: time,
    deletionGracePeriodSeconds: number,
    labels: textMap,
    annotations: textMap,
    finalizers: texts,
    ownerReferences: v.array(
      v.object({ kind: text, name: text, ...optional({ apiVersion: text, controller: boolean }) }),
    ),
  }),
});

export const clusterObject = v.object({ ...optional({ apiVersion: text, kind: text }), metadata });

/** A whole object, with these optional fields beside its metadata. */
export const objectWith = <Entries extends v.ObjectEntries>(
  entries: Entries,
): v.ObjectSchema<typeof clusterObject.entries & ReturnType<typeof optional<Entries>>, undefined> =>
  v.object({ ...clusterObject.entries, ...optional(entries) });

export const condition = v.object({
  type: text,
  status: conditionStatus,
  ...optional({ reason: text, message: text, lastTransitionTime: v.nullable(time) }),
});

export const conditions = v.nullable(v.array(condition));

export const requirements = v.array(v.object({ key: text, operator: text, ...optional({ values: texts }) }));

export const labelSelector = fields({
  matchLabels: textMap,
  matchExpressions: requirements,
});

export type ClusterObject = v.InferOutput<typeof clusterObject>;
export type Condition = v.InferOutput<typeof condition>;
export type LabelSelector = v.InferOutput<typeof labelSelector>;

/** The schemas that the code which trims and checks objects can follow. */
export type Schema =
  | v.ObjectSchema<Record<string, v.GenericSchema>, undefined>
  | v.OptionalSchema<v.GenericSchema, undefined>
  | v.NullableSchema<v.GenericSchema, undefined>
  | v.ArraySchema<v.GenericSchema, undefined>
  | v.RecordSchema<typeof text, v.GenericSchema, undefined>
  | typeof text
  | typeof number
  | typeof boolean
  | typeof numberOrPercent;
