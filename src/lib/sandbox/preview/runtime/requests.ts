import { ask, send } from './port';

interface Download extends ResponseInit {
  body: Uint8Array<ArrayBuffer>;
  failure?: string;
}

/** Libraries add these unasked. A request that lost any other header would fail with no question, so it goes to the policy. */
const isOptional = (header: string): boolean => /^(accept|content-type)$/i.test(header);

async function download(address: string): Promise<Response> {
  const { body, failure, ...init } = await ask<Download>({ download: address });
  if (failure) throw new TypeError(failure);
  return new Response(body.length > 0 ? body : null, init);
}

/** The app fetches the exact `addresses` for the page, so that nothing is added to them. */
export function routeRequests(addresses: string[]): void {
  // The relay has a second policy, which stops nothing and reports every request (bin/relay.js).
  addEventListener('securitypolicyviolation', ({ blockedURI, effectiveDirective, disposition }) =>
    send({ [disposition === 'report' ? 'requested' : 'blocked']: blockedURI, directive: effectiveDirective }),
  );

  function exactAddress(url: string | URL, method = 'GET'): string | undefined {
    const address = URL.parse(url)?.href.split('#')[0] ?? '';
    return method.toUpperCase() === 'GET' && addresses.includes(address) ? address : undefined;
  }

  const fetchRemote = fetch;
  window.fetch = async (input, options) => {
    const request = input instanceof Request ? input : undefined;
    const address = exactAddress(request?.url ?? String(input), options?.method ?? request?.method);
    if (address && [...new Headers(options?.headers ?? request?.headers).keys()].every(isOptional))
      return download(address);
    return fetchRemote(input, options);
  };

  if (addresses.length === 0) return;
  const { open, setRequestHeader, send: sendRequest } = XMLHttpRequest.prototype;
  const opened = new WeakMap<XMLHttpRequest, string | undefined>();
  XMLHttpRequest.prototype.open = function (method: string, url: string | URL, isAsync: boolean = true) {
    opened.set(this, isAsync ? exactAddress(url, method) : undefined);
    open.call(this, method, url, isAsync);
  };
  XMLHttpRequest.prototype.setRequestHeader = function (name, value) {
    if (!isOptional(name)) opened.delete(this);
    setRequestHeader.call(this, name, value);
  };
  XMLHttpRequest.prototype.send = function (body) {
    const address = opened.get(this);
    if (!address) return sendRequest.call(this, body);
    // After a failure the request goes on to its own address, where the policy makes it fail too.
    download(address)
      .then(
        async (response) =>
          response.ok && open.call(this, 'GET', URL.createObjectURL(await response.blob()), true),
      )
      .finally(() => sendRequest.call(this))
      .catch(() => {});
  };
}
