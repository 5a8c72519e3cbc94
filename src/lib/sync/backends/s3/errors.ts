/** Turns a failed S3 request into an error that tells the user what to do. */
import { excerpt } from '$lib/base/text';
import { CorsError } from '../../bucket/bucket';
import { isLoopback } from '../../bucket/loopback';
import type { S3Access } from './access';

const PROBE_TIMEOUT_MS = 5000;
/** The longest that S3 lets a signature last. */
const WEEK_SECONDS = 7 * 24 * 3600;
const WRONG_CLOCK = 'This device’s clock is wrong. Set its date and time.';
const VERBS: Record<string, string> = { GET: 'read or list', PUT: 'write to', DELETE: 'delete from' };

interface FailedRequest {
  url: URL;
  send: typeof fetch;
  /** A request with the same method has succeeded before, so CORS is not the cause. */
  corsAllows: boolean;
  /** Signs a read-only request that is valid for `seconds` from the given time. */
  sign: (from: number, seconds?: number) => Promise<URL>;
}

/** A browser does not say why a request got no response, so this sends probes to find the cause. */
export async function diagnoseNetworkError({ url, send, corsAllows, sign }: FailedRequest): Promise<Error> {
  const local = isLoopback(url.hostname);
  if (!local && globalThis.navigator?.onLine === false) {
    return new Error('You are offline. Changes are kept here, and sync when you are back.');
  }
  if (!local && url.protocol === 'http:' && globalThis.location?.protocol === 'https:') {
    return new Error(
      'A page served over https cannot reach an http address. Use the bucket’s https address.',
    );
  }
  const probe = (address: URL, mode: RequestMode = 'cors'): Promise<boolean> =>
    send(address, {
      mode,
      redirect: mode === 'cors' ? 'error' : 'follow',
      cache: 'no-store',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
    }).then(
      () => true,
      () => false,
    );
  const unreachable = new Error(`Could not reach ${url.host}. Check the address and your connection.`);
  if (!(await probe(url, 'no-cors'))) return unreachable;
  // R2 sends no CORS headers when it refuses an expired signature. If a signature that lasts a week is accepted and a
  // normal one is not, this device's clock is wrong.
  for (const from of [Date.now(), Date.now() - WEEK_SECONDS * 1000]) {
    if (!(await probe(await sign(from, WEEK_SECONDS)))) continue;
    if (!(await probe(await sign(Date.now())))) return new Error(WRONG_CLOCK);
    break;
  }
  if (corsAllows) return unreachable;
  return new CorsError(
    `${url.host} is up, but a request to it did not get through. Check that the bucket’s CORS rule allows this site, and that the bucket’s name, its keys and this device’s date are right.`,
  );
}

interface ErrorResponse {
  method: string;
  status: number;
  code: string;
  text: string;
}

export function explainErrorResponse(
  { bucket }: S3Access,
  { method, status, code, text }: ErrorResponse,
): Error {
  const details = `${code} ${text}`;
  const causes: [RegExp, string][] = [
    [/NoSuchBucket/, `There is no bucket named “${bucket}” at this address.`],
    [/InvalidAccessKeyId/, 'The storage does not know this access key ID.'],
    [/SignatureDoesNotMatch/, 'The secret key does not belong to this access key ID.'],
    [/Skewed|request time|expired|not (yet )?valid/i, WRONG_CLOCK],
    [/region|Redirect/i, `The bucket is in another region. The storage says: ${excerpt(text, 200)}`],
    [/AccessDenied/, `These keys may not ${VERBS[method]} the bucket “${bucket}”.`],
  ];
  const cause = causes.find(([pattern]) => pattern.test(details))?.[1];
  return new Error(
    cause ?? `The storage answered with status ${status}. ${excerpt(text || code, 200)}`.trim(),
  );
}
