import { describe, expect, test } from 'vitest';
import { ACCESS, MemoryBucket } from '../../../../../tests/support/memory-bucket';
import { CorsError } from '../../bucket/bucket';
import { bucketUrl } from './access';
import { S3Bucket } from './s3-bucket';

describe('a bucket’s address', () => {
  test.each([
    ['s3.example.com', 'https://s3.example.com/notes/'],
    ['https://s3.example.com/', 'https://s3.example.com/notes/'],
    ['https://s3.example.com/notes', 'https://s3.example.com/notes/'],
    ['https://notes.s3.example.com', 'https://notes.s3.example.com/'],
    ['notes.nyc3.digitaloceanspaces.com', 'https://notes.nyc3.digitaloceanspaces.com/'],
    ['nyc3.digitaloceanspaces.com', 'https://nyc3.digitaloceanspaces.com/notes/'],
    ['notes.0a1b.r2.cloudflarestorage.com', 'https://notes.0a1b.r2.cloudflarestorage.com/'],
    ['notes.0a1b.eu.r2.cloudflarestorage.com', 'https://notes.0a1b.eu.r2.cloudflarestorage.com/'],
    ['0a1b.r2.cloudflarestorage.com', 'https://0a1b.r2.cloudflarestorage.com/notes/'],
    ['notes.storage.googleapis.com', 'https://notes.storage.googleapis.com/'],
    ['https://notes.example.com', 'https://notes.example.com/notes/'],
    ['http://127.0.0.1:9/storage/v1/s3', 'http://127.0.0.1:9/storage/v1/s3/notes/'],
    ['https://s3.example.com//other.example', 'https://s3.example.com//other.example/notes/'],
  ])('%s', (address, url) => {
    expect(bucketUrl({ ...ACCESS, address }).href).toBe(url);
  });

  test.each([
    [{ address: 's3://notes' }, 'The address must'],
    [{ address: '' }, 'The address must'],
    [{ address: 'https://me:pw@s3.example.com' }, 'The address must'],
    [{ bucket: '../notes' }, 'name alone'],
    [{ secretKey: '' }, 'Give both'],
  ])('%o is refused', (fields, message) => {
    expect(() => bucketUrl({ ...ACCESS, ...fields })).toThrow(message);
  });
});

describe('a failure is named', () => {
  const answering = (body: string, status: number) =>
    new S3Bucket(ACCESS, () => Promise.resolve(new Response(body, { status })));

  test.each([
    ['NoSuchBucket', '', 'no bucket named “notes”'],
    ['InvalidAccessKeyId', '', 'does not know this access key'],
    ['SignatureDoesNotMatch', '', 'secret key'],
    ['AccessDenied', 'Request has expired', 'clock is wrong'],
    ['AuthorizationQueryParametersError', 'the region us-east-1 is wrong; expecting eu-west-2', 'eu-west-2'],
    ['AccessDenied', 'Access Denied', 'may not write to'],
    ['SlowDown', 'Reduce your request rate.', 'status 403. Reduce your request rate.'],
  ])('%s %s', async (code, text, message) => {
    const bucket = answering(`<Error><Code>${code}</Code><Message>${text}</Message></Error>`, 403);
    await expect(bucket.put('a', new Uint8Array())).rejects.toThrow(message);
  });

  test('a web page is not taken for an empty bucket, nor its 404 for a missing object', async () => {
    await expect(answering('<html><p>Welcome', 200).list('a')).rejects.toThrow('does not answer as S3');
    await expect(answering('Not found', 404).get('a')).rejects.toThrow('status 404');
  });

  test.each([2, -2, 100])(
    'a clock that is %i hours slow, where the refusal cannot be read',
    async (hours) => {
      const bucket = new MemoryBucket();
      const strict: typeof fetch = (url, init) => {
        if (init?.mode === 'no-cors') return Promise.resolve(new Response());
        const { searchParams } = url as URL;
        const date = searchParams.get('X-Amz-Date')!.replace(/(....)(..)(.....)(..)/, '$1-$2-$3:$4:');
        const age = (Date.now() - Date.parse(date)) / 1000 + hours * 3600;
        const valid = age >= 0 && age <= Number(searchParams.get('X-Amz-Expires'));
        return valid ? bucket.fetch(url, init) : Promise.reject(new TypeError('Failed to fetch'));
      };
      await expect(new S3Bucket(ACCESS, strict).list('a')).rejects.toThrow('clock is wrong');
    },
  );

  test('a server that is up but unreadable is put down to CORS', async () => {
    const blocked: typeof fetch = (_, init) =>
      init?.mode === 'no-cors'
        ? Promise.resolve(new Response())
        : Promise.reject(new TypeError('Failed to fetch'));
    await expect(new S3Bucket(ACCESS, blocked).list('a')).rejects.toThrow(CorsError);

    const sends = [new MemoryBucket().fetch];
    const patchy = new S3Bucket(ACCESS, (...request) => (sends.pop() ?? blocked)(...request));
    await patchy.list('a');
    await expect(patchy.list('a')).rejects.toThrow('Could not reach');
  });
});
