import { existsSync, readFileSync } from 'node:fs';
import { rootCertificates } from 'node:tls';

// Where RHEL and Debian keep the authorities that an admin has added.
const SYSTEM_FILES = ['/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/certs/ca-certificates.crt'];

/** The authorities that oc takes from the machine, and Node's own. Node 20 reads only the latter. */
export function trustedAuthorities(): string[] {
  const { SSL_CERT_FILE, NODE_EXTRA_CA_CERTS = '' } = process.env;
  const files = [...(SSL_CERT_FILE ? [SSL_CERT_FILE] : SYSTEM_FILES), NODE_EXTRA_CA_CERTS];
  return [
    ...rootCertificates,
    ...files.filter((file) => existsSync(file)).map((file) => readFileSync(file, 'utf8')),
  ];
}
