const MASK = 'REDACTED';

/** The user name is masked too, since it is often the token. The `@` of an image digest is left alone. */
const USER_INFO = /:\/\/[^\s/"`<>]{1,4096}@(?!sha\d+:)/g;
/** A password with a slash makes a URL invalid, and then errors quote it. A port number is left alone. */
const INVALID_USER_INFO = /:\/\/[^\s/:"[]{1,256}:(?!\d+[/?"\s])[^\s"@]{1,256}@(?!sha\d+:)/g;
/** Proxies are often set without a scheme. */
const PROXY_USER_INFO = /(^|[\s"'=])[\w.-]{1,256}:[^\s"'/]{1,256}@(?!sha\d+:)(?=[\w.-]{1,253}:\d)/g;
const SECRET_NAME = String.raw`[\w.-]{0,40}(?:token|pass|pwd|secret|signature|credential|auth|hmac|jwt|key)[\w.-]{0,40}|sig|code`;
/** In JSON and HTML the `&` is escaped. Punctuation after the value is kept, since it belongs to the sentence. */
const SECRET_PARAMETER = new RegExp(
  String.raw`((?:[?#]|&(?:amp;)?|\\u0026)(?:${SECRET_NAME})=)[^\s&"'<>\\]*[^\s&"'<>\\,.:;)\]]`,
  'gi',
);

/** Text from the cluster without the passwords and tokens in its URLs. */
export function maskCredentials(text: string): string {
  const withoutUsers = text.includes('@')
    ? text
        .replace(USER_INFO, `://${MASK}@`)
        .replace(INVALID_USER_INFO, `://${MASK}@`)
        .replace(PROXY_USER_INFO, `$1${MASK}@`)
    : text;
  return text.includes('=') ? withoutUsers.replace(SECRET_PARAMETER, `$1${MASK}`) : withoutUsers;
}
