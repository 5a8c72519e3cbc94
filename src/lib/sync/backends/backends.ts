/** The kinds of object storage that sync can use. This is the only place that names one. */
import { z } from 'zod';
import type { Backend } from '../bucket/backend';
import type { Bucket } from '../bucket/bucket';
import { s3 } from './s3/s3';

/** Each is listed under the `kind` that its access records carry. */
const BACKENDS = { s3 };

export type BackendKind = keyof typeof BACKENDS;
export const BACKEND_KINDS = Object.keys(BACKENDS) as BackendKind[];

/** An access record of any kind. */
export const BucketAccess = z.union(Object.values(BACKENDS).map(({ schema }) => schema));
export type BucketAccess = z.infer<typeof BucketAccess>;

/** The backend of an access record or a pairing link. One without a `kind` is for S3. */
export function backendOf({ kind = 's3' }: { kind?: BackendKind } = {}): Backend<BucketAccess> {
  return BACKENDS[kind];
}

export function openBucket(access: BucketAccess, send?: typeof fetch): Bucket {
  return backendOf(access).open(access, send);
}
