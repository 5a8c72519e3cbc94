import { expose } from 'comlink';
import { delay } from '$lib/base/async';
import { LIMITS, megabytes } from '../limits';
import { receivePorts } from './ports';
import type { HttpRequest, HttpResponse } from '../http';
import type { NetworkWorker } from './protocol';

/** These describe the transfer, and no longer hold for the body that the browser has decoded. */
const TRANSPORT_HEADERS = ['content-encoding', 'content-length', 'transfer-encoding'];

/** How long to wait for a policy violation event, which arrives only after the request has failed. */
const REPORT_WAIT_MS = 100;

/** Fails with a sentence that names the cause. */
async function send({ url, ...init }: HttpRequest, redirect: 'follow' | 'manual'): Promise<Response> {
  const { host, origin } = new URL(url);
  // The page sends only what this frame's policy allows, so what the policy stops is a redirect. Its report names the first address.
  let redirected = false;
  const note = ({ blockedURI }: SecurityPolicyViolationEvent): void => {
    redirected ||= blockedURI === origin || blockedURI === url.split('#')[0];
  };
  addEventListener('securitypolicyviolation', note);
  const response = await fetch(url, { ...init, redirect, credentials: 'omit' }).catch(() =>
    delay(REPORT_WAIT_MS),
  );
  removeEventListener('securitypolicyviolation', note);
  if (response && response.type !== 'opaqueredirect') return response;
  if (response || redirected) {
    throw new Error(
      `The request to ${host} was blocked. It redirects to a host that is not allowed, and the browser does not tell which. Request the final address instead.`,
    );
  }
  const cause = navigator.onLine
    ? 'The server cannot be reached, or does not allow requests from web pages (CORS).'
    : 'This device is offline.';
  throw new Error(`The request to ${host} failed. ${cause}`);
}

async function request(wanted: HttpRequest, redirect: 'follow' | 'manual'): Promise<HttpResponse> {
  const response = await send(wanted, redirect);
  const parts: BlobPart[] = [];
  let size = 0;
  const collector = new WritableStream({
    write(part: Uint8Array<ArrayBuffer>): void {
      size += part.length;
      if (size > LIMITS.responseBytes) {
        throw new Error(`The response is over the limit of ${megabytes(LIMITS.responseBytes)}.`);
      }
      parts.push(part);
    },
  });
  await response.body?.pipeTo(collector);
  return {
    url: response.url,
    status: response.status,
    statusText: response.statusText,
    headers: [...response.headers].filter(([name]) => !TRANSPORT_HEADERS.includes(name)),
    body: new Uint8Array(await new Blob(parts).arrayBuffer()),
  };
}

receivePorts((api) => expose({ request } satisfies NetworkWorker, api));
