import type { z } from 'zod';
import type { Bytes } from '$lib/base/bytes';
import type { Bucket } from './bucket';

/** One field of the form in which the user enters an access record. */
export interface AccessField {
  name: string;
  label: string;
  placeholder?: string;
  type?: 'url' | 'secret';
}

/**
 * One kind of object storage. `Access` is its access record, which says where a bucket is and holds the keys to it.
 * A device that is being paired has only a presigned URL and no access record yet, so those methods are here too.
 */
export interface Backend<Access> {
  schema: z.ZodType<Access>;
  fields: AccessField[];
  /** Makes no request, and throws if the record is not valid. The bucket sends all its requests through `send`. */
  open(access: Access, send?: typeof fetch): Bucket;
  /** The text to paste into a bucket's CORS settings, so that pages from `origin` can use it. */
  corsRule(origin: string): string;
  /** Shortens the query of a presigned URL to the values that vary, so that a pairing link fits a coarse QR code. */
  packSignature(url: URL): (string | Uint8Array)[];
  /** Rebuilds that query for a URL that lasts `seconds`. Undefined if this backend did not pack the values. */
  unpackSignature(values: unknown[], seconds: number): URLSearchParams | undefined;
  /** Reads a presigned URL. Rejects with a `PresignedUrlError` if the URL is at fault, and otherwise as a `Bucket` does. */
  download(url: URL): Promise<Bytes>;
}

/** A presigned URL no longer works. It is `probably-expired` if no answer came and this device's clock says so. */
export class PresignedUrlError extends Error {
  constructor(readonly reason: 'missing' | 'expired' | 'probably-expired' | 'denied') {
    super(`The presigned URL does not work: ${reason}.`);
  }
}
