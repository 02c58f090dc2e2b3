// The last OpenShift version that an add-on supports, as installed and in its catalog.
import * as v from 'valibot';
import type { ClusterServiceVersion, Subscription } from '../../../cluster/objects';
import { compareVersions } from '../../../cluster/versions';
import type { Reader } from '../../reader';

/** The latest version of one channel. */
export interface Successor {
  channel: string;
  version: string;
  /** Undefined where it shows none. A bundle can also declare one in a file that the catalog does not show. */
  maxVersion: string | undefined;
}

const LIMIT = 'olm.maxOpenShiftVersion';

const list = v.array(v.object({ type: v.string(), value: v.unknown() }));
const properties = v.pipe(
  v.string(),
  // A bare 4.20 must not become the number 4.2.
  v.transform((text) => text.replace(/("value"\s*:\s*)(\d+\.\d+)(?=\s*[,}])/g, '$1"$2"')),
  v.parseJson(),
  v.union([list, v.object({ properties: list })]),
);

/** From an annotation with OLM's properties. One that is malformed is undefined. */
export function limitsIn(text: string | undefined): (string | undefined)[] {
  if (!text?.includes(LIMIT)) return [];
  const { success, output } = v.safeParse(properties, text);
  if (!success) return [undefined];
  return (Array.isArray(output) ? output : output.properties)
    .filter(({ type }) => type === LIMIT)
    .map(({ value }) => /^"?v?(\d+\.\d+)(?:\.0)?"?$/.exec(String(value))?.[1]);
}

export function readSuccessors(
  csv: ClusterServiceVersion,
  subscription: Subscription | undefined,
  { ask }: Reader,
): Successor[] | undefined {
  const { name, source, sourceNamespace: namespace } = subscription?.spec ?? {};
  if (!name || !namespace || !csv.spec?.version) return undefined;
  const { status } = ask({ kind: 'PackageManifest', namespace, name, listOnly: true }).items[0] ?? {};
  // Of several catalogs that have the package, any one may answer.
  if (!status?.channels || status.catalogSource !== source) return undefined;
  return status.channels
    .map(({ name: channel = '', currentCSVDesc: { version = '', annotations } = {} }) => ({
      channel,
      version,
      maxVersion: limitsIn(annotations?.['olm.properties'])[0],
    }))
    .filter(({ version }) => (compareVersions(version, csv.spec?.version) ?? 0) > 0)
    .sort((a, b) => compareVersions(a.version, b.version) ?? 0);
}
