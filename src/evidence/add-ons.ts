// The Operators that OLM v0 installed. OLM v1 keeps its limits in Secrets, so only cluster Operator `olm` tells those.
import * as v from 'valibot';
import type { ClusterServiceVersion, Subscription } from '../cluster/objects';
import type { Query } from '../cluster/query';
import { minorsBetween } from '../cluster/versions';
import { sortedByName } from '../shared/ordering';
import { type Gap, gapsIn, isPreflight, type Reader } from './reader';

/** An installed Operator that declares the last OpenShift version that it supports. */
export interface AddOn {
  csv: ClusterServiceVersion;
  /** A major and a minor. Undefined when it is malformed or given twice, which OLM takes to block every minor update. */
  maxVersion: string | undefined;
  subscription: Subscription | undefined;
}

export interface AddOnEvidence {
  limited: AddOn[];
  gaps: Gap[];
}

const ORIGINAL_CSVS: Query<'ClusterServiceVersion'> = {
  kind: 'ClusterServiceVersion',
  labels: { matchExpressions: [{ key: 'olm.copiedFrom', operator: 'DoesNotExist' }] },
  listOnly: true,
};
const SUBSCRIPTIONS: Query<'Subscription'> = { kind: 'Subscription', listOnly: true };

const LIMIT = 'olm.maxOpenShiftVersion';
const properties = v.pipe(
  v.string(),
  // A bare 4.20 must not become the number 4.2.
  v.transform((text) => text.replace(/("value"\s*:\s*)(\d+\.\d+)(?=\s*[,}])/g, '$1"$2"')),
  v.parseJson(),
  v.object({ properties: v.array(v.object({ type: v.string(), value: v.unknown() })) }),
);

function limitsOf({ metadata }: ClusterServiceVersion): (string | undefined)[] {
  const text = metadata.annotations?.['operatorframework.io/properties'];
  if (!text?.includes(LIMIT)) return [];
  const parsed = v.safeParse(properties, text);
  if (!parsed.success) return [undefined];
  return parsed.output.properties
    .filter(({ type }) => type === LIMIT)
    .map(({ value }) => /^"?v?(\d+\.\d+)(?:\.0)?"?$/.exec(String(value))?.[1]);
}

/** Read before an update, and while a requested one is refused. */
export function readAddOns(reader: Reader): AddOnEvidence {
  const isWanted = isPreflight(reader) || reader.update.request?.refusal !== undefined;
  const csvs = reader.ask(ORIGINAL_CSVS, isWanted);
  const limited = sortedByName(csvs.items).flatMap((csv) => {
    const limits = limitsOf(csv);
    return limits.length > 0 ? [{ csv, maxVersion: limits.length === 1 ? limits[0] : undefined }] : [];
  });
  const subscriptions = reader.ask(SUBSCRIPTIONS, limited.length > 0).items;
  return {
    limited: limited.map(({ csv, maxVersion }) => ({
      csv,
      maxVersion,
      subscription: subscriptions.find(
        ({ metadata, status }) =>
          metadata.namespace === csv.metadata.namespace && status?.installedCSV === csv.metadata.name,
      ),
    })),
    gaps: gapsIn(csvs),
  };
}

/** Those that stand in the way of a minor update to this version. */
export const addOnsBlocking = ({ limited }: AddOnEvidence, version: string | undefined): AddOn[] =>
  limited.filter(({ maxVersion }) => (minorsBetween(maxVersion, version) ?? 1) > 0);
