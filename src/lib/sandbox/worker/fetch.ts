import type { WorkerHost } from './protocol';

/** Fetching an address with this prefix loads a runtime file or a package from the page. */
export const HOST_FILES = 'sandbox://files/';

const EMPTY_STATUSES = [204, 205, 304];

/** A `fetch` that asks the page, since the worker's own reaches nothing. */
export function createHostFetch(host: Pick<WorkerHost, 'loadFile' | 'request'>): typeof fetch {
  async function send(request: Request): Promise<Response> {
    const body = new Uint8Array(await request.arrayBuffer());
    const reply = await host.request({
      url: request.url,
      method: request.method,
      headers: [...request.headers],
      body: body.length > 0 ? body : null,
    });
    const response = new Response(EMPTY_STATUSES.includes(reply.status) ? null : reply.body, reply);
    return Object.defineProperty(response, 'url', { value: reply.url });
  }

  return async (input, init) => {
    const request = new Request(input, init);
    if (request.url.startsWith(HOST_FILES)) {
      const name = decodeURIComponent(request.url.slice(HOST_FILES.length));
      const type = name.endsWith('.wasm') ? 'application/wasm' : 'application/octet-stream';
      return new Response(await host.loadFile(name), { headers: { 'content-type': type } });
    }
    const { signal } = request;
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      send(request).then(resolve, reject);
    });
  };
}
