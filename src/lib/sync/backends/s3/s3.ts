import type { Backend } from '../../bucket/backend';
import { S3Access } from './access';
import { download, packSignature, unpackSignature } from './presigned-urls';
import { S3Bucket } from './s3-bucket';

/** Any storage with Amazon's S3 API. */
export const s3: Backend<S3Access> = {
  schema: S3Access,
  fields: [
    { name: 'address', label: 'Address', placeholder: 'https://s3.example.com', type: 'url' },
    { name: 'bucket', label: 'Bucket' },
    { name: 'region', label: 'Region (optional)' },
    { name: 'keyId', label: 'Access key ID' },
    { name: 'secretKey', label: 'Secret key', type: 'secret' },
  ],
  open: (access, send) => new S3Bucket(access, send),
  corsRule,
  packSignature,
  unpackSignature,
  download,
};

/** The JSON form that most providers accept. */
function corsRule(origin: string): string {
  const rule = {
    AllowedOrigins: [origin],
    AllowedMethods: ['GET', 'PUT', 'DELETE'],
    AllowedHeaders: ['*'],
    MaxAgeSeconds: 3600,
  };
  return JSON.stringify([rule], null, 2);
}
