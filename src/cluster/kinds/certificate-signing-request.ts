import { type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { conditions, fields, objectWith, text } from './fields';

export const CertificateSigningRequest = {
  resource: clusterScoped('certificates.k8s.io/v1', 'certificatesigningrequests'),
  purpose: (t) => t('This is needed to name the nodes that wait for a certificate.'),
  scopes: [{}],
  clusterReader: 'yes',
  dumps: { shortNames: ['csr'] },
  schema: objectWith({
    spec: fields({ username: text, signerName: text, request: text }),
    status: fields({ conditions }),
  }),
} satisfies ApiDefinition;

export type CertificateSigningRequest = ObjectFrom<typeof CertificateSigningRequest>;
