import { z } from 'zod';

export const BucketAccess = z.object({
  address: z.string().trim(),
  bucket: z.string().trim(),
  /** Empty where the address tells it, or the provider has none. */
  region: z.string().trim(),
  keyId: z.string().trim(),
  secretKey: z.string().trim(),
});

/** Where a bucket is, and the keys to it. */
export type BucketAccess = z.infer<typeof BucketAccess>;

/** Services whose hosts may begin with a bucket's name. Of any other host, that cannot be told. */
const SERVICES = [
  /^s3/,
  /^[^.]+\.(digitaloceanspaces\.com|linodeobjects\.com|vultrobjects\.com|your-objectstorage\.com)$/,
  /^[^.]+\.((eu|fedramp)\.)?r2\.cloudflarestorage\.com$/,
  /^(oss-[^.]+\.aliyuncs\.com|cos\.[^.]+\.myqcloud\.com|sos-[^.]+\.exo\.io)$/,
  /^(storage\.googleapis\.com|fly\.storage\.tigris\.dev|t3\.storage\.dev)$/,
];

function hostNamesBucket(host: string, bucket: string): boolean {
  const service = host.slice(bucket.length + 1);
  return host.startsWith(`${bucket}.`) && SERVICES.some((pattern) => pattern.test(service));
}

/** The bucket's own address, with a final slash. Throws what is wrong with the fields. */
export function bucketUrl({ address, bucket, keyId, secretKey }: BucketAccess): URL {
  const full = address.includes('://') ? address : `https://${address}`;
  const url = URL.canParse(full) ? new URL(full) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.search || url.hash) {
    throw new Error('The address must look like https://s3.example.com.');
  }
  if (!/^[a-z\d][\w.-]*$/i.test(bucket)) {
    throw new Error('Give the bucket’s name alone: letters, digits, dots and hyphens.');
  }
  if (!keyId || !secretKey) throw new Error('Give both the access key ID and the secret key.');
  // Providers show a bucket's address in either form, and people paste what they are shown.
  const path = url.pathname.replace(/\/+$/, '');
  const namesBucket = hostNamesBucket(url.hostname, bucket) || path.endsWith(`/${bucket}`);
  return new URL(url.origin + (namesBucket ? `${path}/` : `${path}/${bucket}/`));
}
