import { AwsV4Signer } from 'aws4fetch';
import { XMLParser } from 'fast-xml-parser';
import type { Bytes } from '$lib/base/bytes';
import type { Bucket, StoredObject } from '../../bucket/bucket';
import { bucketUrl, type S3Access } from './access';
import { diagnoseNetworkError, explainErrorResponse } from './errors';

interface Listing {
  Contents?: { Key: string; LastModified: string; ETag?: string }[];
  NextContinuationToken?: string;
  IsTruncated?: string;
}

interface Reply {
  status: number;
  body: Bytes;
}

const SIGNATURE_SECONDS = 900;
const EMPTY_LIST = '?list-type=2&prefix=easel%2Fnothing';
export const RESPONSE_TIMEOUT_MS = 30_000;
const DOWNLOAD_TIMEOUT_MS = 15 * 60_000;
const SLOWEST_UPLOAD_BYTES_PER_MS = 10;

/** Anyone who has a signed URL can use it, so it must not reach a cache or another server. */
export const SIGNED_REQUEST = {
  cache: 'no-store',
  credentials: 'omit',
  redirect: 'error',
  referrerPolicy: 'no-referrer',
} as const;

const xml = new XMLParser({ parseTagValue: false, isArray: (name) => name === 'Contents' });

function parse(body: Bytes): { ListBucketResult?: Listing; Error?: { Code?: string; Message?: string } } {
  try {
    return xml.parse(new TextDecoder().decode(body)) as object;
  } catch {
    return {};
  }
}

/**
 * A bucket over the S3 API. Requests are signed in the query and not in a header, so a read needs no CORS preflight.
 */
export class S3Bucket implements Bucket {
  readonly name: string;
  readonly url: URL;
  readonly #access: S3Access;
  readonly #send: typeof fetch;
  /** The methods that have had a response, which shows that the CORS settings allow them. */
  readonly #allowedMethods = new Set<string>();
  readonly #signingKeys = new Map<string, ArrayBuffer>();

  constructor(access: S3Access, send: typeof fetch = (...request) => fetch(...request)) {
    this.name = access.bucket;
    this.#access = access;
    this.url = bucketUrl(access);
    this.#send = send;
  }

  async put(name: string, body: Bytes): Promise<void> {
    await this.#request('PUT', name, body);
  }

  async get(name: string): Promise<Bytes | undefined> {
    const { status, body } = await this.#request('GET', name);
    return status === 404 ? undefined : body;
  }

  async delete(name: string): Promise<void> {
    await this.#request('DELETE', name);
  }

  async list(prefix: string): Promise<StoredObject[]> {
    const objects: StoredObject[] = [];
    const query = new URLSearchParams({ 'list-type': '2', prefix });
    for (;;) {
      const page = parse((await this.#request('GET', `?${query}`)).body).ListBucketResult;
      if (!page) throw new Error(`${this.url.host} does not answer as S3 storage does. Check the address.`);
      for (const { Key, LastModified, ETag } of page.Contents ?? []) {
        objects.push({ name: Key, modified: Date.parse(LastModified), version: `${ETag}${LastModified}` });
      }
      if (page.IsTruncated !== 'true') return objects;
      if (!page.NextContinuationToken) throw new Error(`${this.url.host} cannot list a bucket in pages.`);
      query.set('continuation-token', page.NextContinuationToken);
    }
  }

  presign(name: string, from: number, seconds: number): Promise<URL> {
    return this.#sign('GET', name, from, seconds);
  }

  async #request(method: string, path: string, body?: Bytes): Promise<Reply> {
    const reply = await this.#fetchWithTimeout(await this.#sign(method, path), method, body).catch(
      async () => {
        throw await diagnoseNetworkError({
          url: this.url,
          send: this.#send,
          corsAllows: this.#allowedMethods.has(method),
          sign: (from, seconds) => this.#sign('GET', EMPTY_LIST, from, seconds),
        });
      },
    );
    this.#allowedMethods.add(method);
    if (reply.status < 300) return reply;
    const { Code = '', Message = '' } = parse(reply.body).Error ?? {};
    if (Code === 'NoSuchKey' && method !== 'PUT') return reply;
    throw explainErrorResponse(this.#access, {
      method,
      status: reply.status,
      code: String(Code),
      text: String(Message),
    });
  }

  async #sign(method: string, path: string, from = Date.now(), seconds = SIGNATURE_SECONDS): Promise<URL> {
    const { keyId, secretKey, region } = this.#access;
    const url = new URL(path, this.url);
    url.searchParams.set('X-Amz-Expires', String(seconds));
    const signer = new AwsV4Signer({
      method,
      url: url.href,
      accessKeyId: keyId,
      secretAccessKey: secretKey,
      region,
      service: 's3',
      datetime: new Date(from).toISOString().replace(/[:-]|\.\d+/g, ''),
      signQuery: true,
      cache: this.#signingKeys,
    });
    return (await signer.sign()).url;
  }

  async #fetchWithTimeout(url: URL, method: string, body?: Bytes): Promise<Reply> {
    const timeout = new AbortController();
    const timeoutMs = RESPONSE_TIMEOUT_MS + (body?.length ?? 0) / SLOWEST_UPLOAD_BYTES_PER_MS;
    let timer = setTimeout(() => timeout.abort(), timeoutMs);
    try {
      const response = await this.#send(url, { ...SIGNED_REQUEST, method, body, signal: timeout.signal });
      clearTimeout(timer);
      timer = setTimeout(() => timeout.abort(), DOWNLOAD_TIMEOUT_MS);
      return { status: response.status, body: new Uint8Array(await response.arrayBuffer()) };
    } finally {
      clearTimeout(timer);
    }
  }
}
