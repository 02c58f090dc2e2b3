import * as v from 'valibot';

const text = v.nullish(v.string(), '');
const listOf = <T extends v.GenericSchema>(item: T): v.NullishSchema<v.ArraySchema<T, undefined>, []> =>
  v.nullish(v.array(item), []);

// An entry is checked only once it is chosen, since a broken one matters only if it is in use.
const entries = listOf(v.record(v.string(), v.unknown()));

export const KubeconfigFile = v.nullish(
  v.object({ 'current-context': text, contexts: entries, clusters: entries, users: entries }),
  {},
);

export const Context = v.object({ cluster: text, user: text });

export const Cluster = v.object({
  server: text,
  'certificate-authority': text,
  'certificate-authority-data': text,
  'insecure-skip-tls-verify': v.nullish(v.boolean(), false),
  'tls-server-name': text,
  'proxy-url': text,
  extensions: entries,
});

const Exec = v.object({
  apiVersion: text,
  command: v.string(),
  args: listOf(v.string()),
  env: listOf(v.object({ name: v.string(), value: text })),
  provideClusterInfo: v.nullish(v.boolean()),
});

export const User = v.object({
  token: text,
  tokenFile: text,
  'client-certificate': text,
  'client-certificate-data': text,
  'client-key': text,
  'client-key-data': text,
  username: text,
  password: text,
  as: text,
  'as-uid': text,
  'as-groups': listOf(v.string()),
  'as-user-extra': v.nullish(v.record(v.string(), v.array(v.string())), {}),
  'auth-provider': v.nullish(v.object({ config: v.nullish(v.object({ 'id-token': text })) })),
  exec: v.nullish(Exec),
});

export const ExecCredential = v.object({
  status: v.object({ token: text, clientCertificateData: text, clientKeyData: text }),
});

export type ClusterEntry = v.InferOutput<typeof Cluster>;
export type UserEntry = v.InferOutput<typeof User>;
export type ExecEntry = v.InferOutput<typeof Exec>;
