/** Why a bucket cannot be used, in words that say what to do. */
import { excerpt } from '$lib/base/text';
import type { BucketAccess } from './access';

const PROBE_MS = 5000;
/** The longest that S3 lets a signature last. */
const WEEK_SECONDS = 7 * 24 * 3600;
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const WRONG_CLOCK = 'This device’s clock is wrong. Set its date and time.';
const VERBS: Record<string, string> = { GET: 'read or list', PUT: 'write to', DELETE: 'delete from' };

export class CorsError extends Error {}

export function isLoopback(hostname: string): boolean {
  return LOOPBACK.includes(hostname) || hostname.endsWith('.localhost');
}

/** What a bucket's CORS settings must say, in the JSON that most providers take. */
export function corsRule(origin: string): string {
  const rule = {
    AllowedOrigins: [origin],
    AllowedMethods: ['GET', 'PUT', 'DELETE'],
    AllowedHeaders: ['*'],
    MaxAgeSeconds: 3600,
  };
  return JSON.stringify([rule], null, 2);
}

interface Silence {
  url: URL;
  send: typeof fetch;
  /** Such a request has had an answer before. */
  corsAllows: boolean;
  /** Signs a request that only reads, valid for some seconds from a time. */
  sign: (from: number, seconds?: number) => Promise<URL>;
}

/** A browser does not say why a request failed. One that needs no permission shows whether the server is up. */
export async function unanswered({ url, send, corsAllows, sign }: Silence): Promise<Error> {
  const local = isLoopback(url.hostname);
  if (!local && globalThis.navigator?.onLine === false) {
    return new Error('You are offline. Changes are kept here, and sync when you are back.');
  }
  if (!local && url.protocol === 'http:' && globalThis.location?.protocol === 'https:') {
    return new Error(
      'A page served over https cannot reach an http address. Use the bucket’s https address.',
    );
  }
  const answers = (address: URL, mode: RequestMode = 'cors'): Promise<boolean> =>
    send(address, {
      mode,
      redirect: mode === 'cors' ? 'error' : 'follow',
      cache: 'no-store',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      signal: AbortSignal.timeout(PROBE_MS),
    }).then(
      () => true,
      () => false,
    );
  const unreachable = new Error(`Could not reach ${url.host}. Check the address and your connection.`);
  if (!(await answers(url, 'no-cors'))) return unreachable;
  // R2 refuses a signature that is out of date without CORS headers. One that lasts a week gets past a wrong clock.
  for (const from of [Date.now(), Date.now() - WEEK_SECONDS * 1000]) {
    if (!(await answers(await sign(from, WEEK_SECONDS)))) continue;
    if (!(await answers(await sign(Date.now())))) return new Error(WRONG_CLOCK);
    break;
  }
  if (corsAllows) return unreachable;
  return new CorsError(
    `${url.host} is up, but a request to it did not get through. Check that the bucket’s CORS rule allows this site, and that the bucket’s name, its keys and this device’s date are right.`,
  );
}

interface Refusal {
  method: string;
  status: number;
  code: string;
  text: string;
}

export function refusal({ bucket }: BucketAccess, { method, status, code, text }: Refusal): Error {
  const said = `${code} ${text}`;
  const causes: [RegExp, string][] = [
    [/NoSuchBucket/, `There is no bucket named “${bucket}” at this address.`],
    [/InvalidAccessKeyId/, 'The storage does not know this access key ID.'],
    [/SignatureDoesNotMatch/, 'The secret key does not belong to this access key ID.'],
    [/Skewed|request time|expired|not (yet )?valid/i, WRONG_CLOCK],
    [/region|Redirect/i, `The bucket is in another region. The storage says: ${excerpt(text, 200)}`],
    [/AccessDenied/, `These keys may not ${VERBS[method]} the bucket “${bucket}”.`],
  ];
  const cause = causes.find(([pattern]) => pattern.test(said))?.[1];
  return new Error(
    cause ?? `The storage answered with status ${status}. ${excerpt(text || code, 200)}`.trim(),
  );
}
