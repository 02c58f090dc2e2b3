import { generateKeyPairSync, randomBytes, sign, X509Certificate } from 'node:crypto';

// Node cannot issue certificates, and these tests may need no other program, so this writes the DER.
function der(tag: number, ...parts: Buffer[]) {
  const body = Buffer.concat(parts);
  const { length } = body;
  const longForm = length < 256 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  const size = length < 128 ? [length] : longForm;
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}
const hex = (digits: string) => Buffer.from(digits, 'hex');
const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const oid = (digits: string) => der(0x06, hex(digits));
const time = (text: string) => der(0x17, Buffer.from(text));

const ECDSA_WITH_SHA256 = sequence(oid('2a8648ce3d040302'));
const COMMON_NAME = oid('550403');
const ALTERNATIVE_NAME = oid('551d11');

/** A new key and a certificate for 127.0.0.1, both as PEM. */
export function selfSigned() {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const commonName = der(0x0c, Buffer.from(`test-${randomBytes(4).toString('hex')}`));
  const name = sequence(der(0x31, sequence(COMMON_NAME, commonName)));
  const content = sequence(
    der(0xa0, der(0x02, hex('02'))),
    der(0x02, hex('01')),
    ECDSA_WITH_SHA256,
    name,
    sequence(time('200101000000Z'), time('491231000000Z')),
    name,
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, sequence(sequence(ALTERNATIVE_NAME, der(0x04, sequence(der(0x87, hex('7f000001'))))))),
  );
  const signature = der(0x03, hex('00'), sign('sha256', content, privateKey));
  return {
    cert: new X509Certificate(sequence(content, ECDSA_WITH_SHA256, signature)).toString(),
    key: privateKey.export({ type: 'sec1', format: 'pem' }).toString(),
  };
}
