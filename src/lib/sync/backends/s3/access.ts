import { z } from 'zod';

export const S3Access = z.object({
  kind: z.literal('s3').optional(),
  address: z.string().trim(),
  bucket: z.string().trim(),
  /** Empty if the address implies the region, or if the provider has none. */
  region: z.string().trim(),
  keyId: z.string().trim(),
  secretKey: z.string().trim(),
});

/** Where an S3 bucket is, and the keys to it. */
export type S3Access = z.infer<typeof S3Access>;

/** Services that put a bucket's name at the start of the host. Any other host is assumed to take it in the path. */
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

/** The URL of the bucket itself, with a final slash. Throws if a field is not valid. */
export function bucketUrl({ address, bucket, keyId, secretKey }: S3Access): URL {
  const full = address.includes('://') ? address : `https://${address}`;
  const url = URL.canParse(full) ? new URL(full) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.search || url.hash) {
    throw new Error('The address must look like https://s3.example.com.');
  }
  if (!/^[a-z\d][\w.-]*$/i.test(bucket)) {
    throw new Error('Give the bucket’s name alone: letters, digits, dots and hyphens.');
  }
  if (!keyId || !secretKey) throw new Error('Give both the access key ID and the secret key.');
  // People paste the address that their provider shows, which may already include the bucket's name.
  const path = url.pathname.replace(/\/+$/, '');
  const namesBucket = hostNamesBucket(url.hostname, bucket) || path.endsWith(`/${bucket}`);
  return new URL(url.origin + (namesBucket ? `${path}/` : `${path}/${bucket}/`));
}
