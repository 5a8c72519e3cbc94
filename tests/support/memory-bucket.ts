/**
 * An S3 server over a Map, as a `fetch`, so that tests run the real S3 client and can fail any request. It checks no
 * signature.
 */
import { createHash } from 'node:crypto';
import type { BrowserContext } from '@playwright/test';

export const ACCESS = {
  address: 'http://127.0.0.1:9',
  bucket: 'notes',
  region: '',
  keyId: 'id',
  secretKey: 'secret',
};

export class MemoryBucket {
  readonly objects = new Map<string, { body: Uint8Array<ArrayBuffer>; modified: number }>();
  /** Each as "PUT heads", "LIST batches" and so on. */
  readonly requests: string[] = [];
  pageSize = 1000;
  now = () => Date.now();

  get bytes() {
    return [...this.objects.values()].reduce((sum, { body }) => sum + body.length, 0);
  }

  names(kind: 'heads' | 'batches' | 'files') {
    return [...this.objects.keys()].filter((name) => name.includes(`/${kind}/`));
  }

  readonly fetch: typeof fetch = (input, init) => Promise.resolve(this.answer(input, init));

  /** Answers a browser's requests to an address, which then never leave the browser. */
  serve(context: BrowserContext, address: string) {
    return context.route(`${address}/**`, async (route) => {
      const request = route.request();
      const body = new Uint8Array(request.postDataBuffer() ?? []);
      const response = this.answer(request.url(), { method: request.method(), body });
      await route.fulfill({ status: response.status, body: Buffer.from(await response.arrayBuffer()) });
    });
  }

  answer(input: RequestInfo | URL, { method = 'GET', body }: RequestInit = {}): Response {
    const { pathname, searchParams } = new URL(input as URL);
    const name = pathname.slice(`/${ACCESS.bucket}/`.length);
    const prefix = searchParams.get('prefix');
    this.requests.push(`${prefix ? 'LIST' : method} ${(prefix ?? name).split('/')[2]}`);
    if (prefix) return this.#list(prefix, searchParams.get('continuation-token') ?? '');
    if (method === 'PUT')
      this.objects.set(name, { body: body as Uint8Array<ArrayBuffer>, modified: this.now() });
    if (method === 'DELETE') this.objects.delete(name);
    if (method !== 'GET') return new Response();
    const object = this.objects.get(name);
    return new Response(object?.body ?? '<Error><Code>NoSuchKey</Code></Error>', {
      status: object ? 200 : 404,
    });
  }

  #list(prefix: string, after: string): Response {
    const names = [...this.objects.keys()].filter((name) => name.startsWith(prefix) && name > after).sort();
    const page = names.slice(0, this.pageSize);
    const contents = page.map((name) => {
      const { body, modified } = this.objects.get(name)!;
      const tag = createHash('md5').update(body).digest('hex');
      return `<Contents><Key>${name}</Key><LastModified>${new Date(modified).toISOString()}</LastModified><ETag>&quot;${tag}&quot;</ETag></Contents>`;
    });
    const more = names.length > page.length;
    const next = more ? `<NextContinuationToken>${page.at(-1)}</NextContinuationToken>` : '';
    return new Response(
      `<ListBucketResult><IsTruncated>${more}</IsTruncated>${next}${contents.join('')}</ListBucketResult>`,
    );
  }
}
