/** A pairing link leads a new device to an invitation in the bucket. It holds no lasting secret. */
import { fromBase64UrlEncoded, toBase64UrlEncoded } from 'lib0/buffer';
import { createDecoder, readAny } from 'lib0/decoding';
import { encode, writeAny } from 'lib0/encoding';
import { z } from 'zod';
import type { Bytes } from '$lib/base/bytes';
import { BACKEND_KINDS, backendOf, type BackendKind } from '../backends/backends';

export const LINK_SECONDS = 600;
/** Earlier releases put the bucket's keys in the link. Their links begin with `{"access"` in base64. */
const EARLIER_LINK = 'eyJhY2Nlc3Mi';

export interface PairingLink {
  kind?: BackendKind;
  /** The presigned address of an encrypted invitation. */
  url: URL;
  /** Decrypts that invitation, and nothing else. */
  key: Bytes;
  /** The bucket's name, to show before anything is fetched. */
  bucket: string;
}

/** A link encodes the array `[address, bucket, ...signature, key]`. The signature's values are the backend's own. */
const Packed = z.tuple([z.url({ protocol: /^https?$/ }), z.string()], z.unknown());
const Key = z.instanceof(Uint8Array).refine(({ length }) => length === 32);

/** Formats a link. Its data is in the fragment, which a browser sends to no server. */
export function pairingLink(appUrl: string, link: PairingLink): string {
  const { url, key, bucket } = link;
  const packed = [url.origin + url.pathname, bucket, ...backendOf(link).packSignature(url), key];
  return new URL(`#/pair/${toBase64UrlEncoded(encode((encoder) => writeAny(encoder, packed)))}`, appUrl).href;
}

/** Parses a whole link, or just the code at its end. */
export function readPairingLink(link: string): PairingLink {
  const code = link.replace(/\s/g, '').split('/').at(-1) ?? '';
  if (!code) throw new Error('Easel does not keep a pairing link over a reload. Open it again, or paste it.');
  if (code.startsWith(EARLIER_LINK)) {
    throw new Error(
      'This link is from an earlier Easel, and is no longer accepted. Update Easel on the other device, and make a new link there.',
    );
  }
  try {
    // Node decodes into a shared buffer, so without a copy a truncated link would be read past its end.
    const packed: unknown = readAny(createDecoder(new Uint8Array(fromBase64UrlEncoded(code))));
    const [address, bucket, ...signature] = Packed.parse(packed);
    const key = new Uint8Array(Key.parse(signature.pop()));
    for (const kind of BACKEND_KINDS) {
      const query = backendOf({ kind }).unpackSignature(signature, LINK_SECONDS);
      if (!query) continue;
      const url = new URL(address);
      url.search = query.toString();
      return { kind, url, key, bucket };
    }
  } catch {
    // However the link is damaged, the user gets the same advice.
  }
  throw new Error(
    'This is not a whole pairing link. Copy it again from Settings › Sync on the other device.',
  );
}
