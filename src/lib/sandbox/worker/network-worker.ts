import { expose } from 'comlink';
import { LIMITS, megabytes } from '../limits';
import type { HttpRequest, HttpResponse, NetworkWorker } from '../protocol';
import { receivePorts } from './ports';

/** The browser has already undone these. */
const TRANSPORT_HEADERS = ['content-encoding', 'content-length', 'transfer-encoding'];

async function request({ url, ...init }: HttpRequest): Promise<HttpResponse> {
  const response = await fetch(url, { ...init, credentials: 'omit' }).catch(() => {
    const cause = navigator.onLine
      ? 'The server cannot be reached, or does not allow requests from web pages (CORS).'
      : 'This device is offline.';
    throw new Error(`The request to ${new URL(url).host} failed. ${cause}`);
  });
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
