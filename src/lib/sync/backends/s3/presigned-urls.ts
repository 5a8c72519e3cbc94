import { fromHexString } from 'lib0/buffer';
import { z } from 'zod';
import type { Bytes } from '$lib/base/bytes';
import { toHex } from '$lib/base/ids';
import { PresignedUrlError } from '../../bucket/backend';
import { diagnoseNetworkError } from './errors';
import { RESPONSE_TIMEOUT_MS, SIGNED_REQUEST } from './s3-bucket';

const signatureBytes = z.instanceof(Uint8Array).refine(({ length }) => length === 32);
const PackedSignature = z.tuple([z.string(), z.string(), signatureBytes]);

function parameter({ searchParams }: URL, name: string): string {
  return searchParams.get(`X-Amz-${name}`) ?? '';
}

export function packSignature(url: URL): (string | Uint8Array)[] {
  return [parameter(url, 'Credential'), parameter(url, 'Date'), fromHexString(parameter(url, 'Signature'))];
}

export function unpackSignature(values: unknown[], seconds: number): URLSearchParams | undefined {
  const { data } = PackedSignature.safeParse(values);
  if (!data) return undefined;
  const [credential, date, signature] = data;
  return new URLSearchParams({
    'X-Amz-Expires': String(seconds),
    'X-Amz-Date': date,
    'X-Amz-Algorithm': 'AWS4-HMAC-SHA256',
    'X-Amz-Credential': credential,
    'X-Amz-SignedHeaders': 'host',
    'X-Amz-Signature': toHex(signature),
  });
}

export async function download(url: URL): Promise<Bytes> {
  const send: typeof fetch = (...request) => fetch(...request);
  const signal = AbortSignal.timeout(RESPONSE_TIMEOUT_MS);
  const response = await send(url, { ...SIGNED_REQUEST, signal }).catch(async () => {
    // R2 sends no CORS headers when it refuses an expired URL, so only this device's clock can tell.
    if (Date.now() > expiryOf(url)) throw new PresignedUrlError('probably-expired');
    throw await diagnoseNetworkError({
      url: new URL('/', url),
      send,
      corsAllows: false,
      sign: () => Promise.resolve(url),
    });
  });
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  if (response.status === 404) throw new PresignedUrlError('missing');
  if (/expired/i.test(await response.text())) throw new PresignedUrlError('expired');
  if ([400, 401, 403].includes(response.status)) throw new PresignedUrlError('denied');
  throw new Error(`The storage answered with status ${response.status}. Try again.`);
}

function expiryOf(url: URL): number {
  const signedAt = Date.parse(parameter(url, 'Date').replace(/(....)(..)(.....)(..)/, '$1-$2-$3:$4:'));
  return signedAt + Number(parameter(url, 'Expires')) * 1000;
}
