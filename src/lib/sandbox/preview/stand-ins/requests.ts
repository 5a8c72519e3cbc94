/** Answers `fetch` and `XMLHttpRequest` from the workspace, as a server of static files would. */
import { WORKSPACE_ROOT } from '$lib/domain/links';
import { localAddress, type ReadBlob } from './workspace-files';
import { wrapConstructor, wrapMethod } from './wrap';

interface Answer {
  body?: Blob;
  status: number;
  statusText: string;
}

async function serve(read: ReadBlob, method: string, href: string): Promise<Answer> {
  if (!/^(GET|HEAD)$/i.test(method)) return { status: 405, statusText: 'Method Not Allowed' };
  const file = await read(href);
  if (!file) return { status: 404, statusText: 'Not Found' };
  return { body: /^GET$/i.test(method) ? file : undefined, status: 200, statusText: 'OK' };
}

/** `base` is the page's address under `WORKSPACE_ROOT`. */
export function serveFetch(read: ReadBlob, base: string): void {
  const resolve = (href: unknown): string => new URL(String(href), base).href;
  // These two throw for a relative address in a frame that has no address of its own.
  window.Request = wrapConstructor(Request, (construct, [input, ...rest]) =>
    construct(typeof input === 'string' && localAddress(input) ? resolve(input) : input, ...rest),
  );
  window.URL = wrapConstructor(URL, (construct, [href, against]) => {
    const isPage = against !== undefined && /^(about:srcdoc|null$)/.test(String(against));
    return construct(href, isPage ? base : against);
  });

  wrapMethod(window, 'fetch', async (original, _, values) => {
    const [input, options] = values as Parameters<typeof fetch>;
    const request = input instanceof Request ? input : undefined;
    const href = localAddress(request?.url ?? input);
    if (href === undefined) return original(...values);
    const { body, ...init } = await serve(read, options?.method ?? request?.method ?? 'GET', href);
    (options?.signal ?? request?.signal)?.throwIfAborted();
    return Object.defineProperty(new Response(body, init), 'url', { value: resolve(href) });
  });
}

export function serveXmlHttpRequest(read: ReadBlob): void {
  const { prototype } = XMLHttpRequest;
  const opened = new WeakMap<XMLHttpRequest, { method: string; href: string; isSent?: true }>();
  const { open } = prototype;

  wrapMethod(prototype, 'open', (original, request, values) => {
    const [method, url, isAsync = true] = values;
    const href = localAddress(url);
    opened.delete(request);
    for (const name of ['status', 'statusText']) Reflect.deleteProperty(request, name);
    if (href === undefined) return original(...values);
    if (!isAsync)
      throw new DOMException(
        `A synchronous XMLHttpRequest cannot read ${href}. Make it asynchronous, or use fetch.`,
        'InvalidAccessError',
      );
    opened.set(request, { method: String(method), href });
    return original('GET', WORKSPACE_ROOT);
  });

  wrapMethod(prototype, 'send', (original, request, values) => {
    const pending = opened.get(request);
    if (!pending) return original(...values);
    pending.isSent = true;
    void serve(read, pending.method, pending.href).then(({ body = new Blob(), ...status }) => {
      if (opened.get(request) !== pending) return;
      opened.delete(request);
      for (const [name, value] of Object.entries(status))
        Object.defineProperty(request, name, { value, configurable: true });
      const url = URL.createObjectURL(body);
      request.addEventListener('loadend', () => URL.revokeObjectURL(url), { once: true });
      open.call(request, 'GET', url, true);
      original();
    });
  });

  wrapMethod(prototype, 'abort', (original, request) => {
    const isWaiting = opened.get(request)?.isSent;
    opened.delete(request);
    original();
    if (isWaiting) for (const type of ['abort', 'loadend']) request.dispatchEvent(new ProgressEvent(type));
  });
}
